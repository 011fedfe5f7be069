// Ops with each kind of part, and each way to divide values among groups.
include "mlir/IR/OpBase.td"

def O : Dialect { let name = "o"; }

def SourceOp : Op<O, "source"> {
  let results = (outs Variadic<AnyType>:$values);
  string resultName = "in";
}

def SizedOp : Op<O, "sized", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<I32>:$head, I32:$pivot, Optional<I32>:$mask,
                       VariadicOfVariadic<I32, "rowSizes">:$rows, DenseI32ArrayAttr:$rowSizes);
  let results = (outs Optional<I1>:$flag, Variadic<I32>:$outputs);
}

def EvenOp : Op<O, "even", [SameVariadicOperandSize, SameVariadicResultSize]> {
  let arguments = (ins Variadic<I32>:$keys, I32:$pivot, Variadic<I32>:$values);
  let results = (outs Variadic<AnyType>:$lows, Variadic<AnyType>:$highs);
}

def SplitOp : Op<O, "split", [TypesMatchWith<"", "whole", "element", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">,
                              AllTypesMatch<["element", "copy"]>]> {
  let arguments = (ins AnyType:$whole, I64Attr:$at, DefaultValuedAttr<I32Attr, "4">:$step,
                       OptionalAttr<StrAttr>:$note);
  let results = (outs AnyType:$element, AnyType:$copy, Index:$count);
}

def SwitchOp : Op<O, "switch", [Terminator]> {
  let regions = (region AnyRegion:$setup, VariadicRegion<AnyRegion>:$cases);
  let successors = (successor AnySuccessor:$fallback, VariadicSuccessor<AnySuccessor>:$targets);
}

def ScopeOp : Op<O, "scope", [NoTerminator]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
  string defaultDialect = "o";
}
