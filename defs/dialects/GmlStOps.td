// The gml_st dialect.

#ifndef ODSGEN_GML_ST_OPS
#define ODSGEN_GML_ST_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GmlSt_Dialect : Dialect {
  let name = "gml_st";
  let cppNamespace = "::mlir::gml_st";
  let summary = "Tiled loops over tensors and buffers";
}

class GmlSt_Op<string mnemonic, list<Trait> traits = []> : Op<GmlSt_Dialect, mnemonic, traits>;

def GmlSt_LoopOp : GmlSt_Op<"loop", [AttrSizedOperandSegments, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "A loop nest that works on tiles of its inputs and outputs";
  let description = [{
    The block takes the induction variables, then the inputs, then the outputs. Each tensor output
    has a result. Loops are parallel unless `iterators` says otherwise.
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
      Variadic<Index>:$step, Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs,
      ArrayAttr:$iterator_types, OptionalAttr<ArrayAttr>:$distribution_types);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}

def GmlSt_YieldOp : GmlSt_Op<"yield", [Pure, ReturnLike, Terminator, HasParent<"LoopOp">]> {
  let summary = "Gives the new value of each tensor output";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

#endif
