// The generic part of the linalg dialect.

#ifndef ODSGEN_LINALG_OPS
#define ODSGEN_LINALG_OPS

include "structured/LinalgBase.td"

class Linalg_Op<string mnemonic, list<Trait> traits = []> : Op<Linalg_Dialect, mnemonic, traits>;

def Linalg_GenericOp : StructuredOp<Linalg_Dialect, "generic",
    (ins AffineMapArrayAttr:$indexing_maps, IteratorTypeArrayAttr:$iterator_types,
         OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call),
    [SingleBlockImplicitTerminator<"YieldOp">,
     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Runs a region at every point of a loop nest";
  let description = [{
    Each operand has a map from the loops to its indices, and the operands' shapes give the bounds.
    The block takes one element of each operand and yields one for each output.
  }];
  let hasCustomAssemblyFormat = 1;
  let builders = [
    // Each output tensor gets a result. `body` is given an element of each operand, and returns
    // what is yielded.
    OpBuilder<(ins:$build_with_body "ValueRange":$inputs, "ValueRange":$outputs,
                   "&[AffineMap]":$indexingMaps, "&[IteratorType]":$iteratorTypes,
                   "impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>":$body), [{
      let results = structured::result_types(builder, outputs);
      let op = builder.create(Self::build(&results, inputs, outputs, indexing_maps, iterator_types));
      let elements = structured::argument_types(builder, op.operands(builder));
      builder.fill_region(op.region(builder), &elements, |builder, elements| {
        let yielded = body(builder, elements);
        builder.create(YieldOp::build(&yielded));
      });
      op
    }]>,
  ];
}

def Linalg_YieldOp : Linalg_Op<"yield", [Pure, ReturnLike, Terminator]> {
  let summary = "Gives an element for each output";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^)? attr-dict (`:` type($values)^)?";
  let hasVerifier = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", [Pure]> {
  let summary = "The current position in one loop of the enclosing op";
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
}

#endif
