include "mlir/IR/OpBase.td"

def Calc : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

def Calc_LoadOp : Op<Calc, "load"> {
  let arguments = (ins AnyMemRef:$buffer, Variadic<Index>:$indices, UnitAttr:$atomic);
  let results = (outs AnyType:$value);
  let assemblyFormat = [{
    (`atomic` $atomic^)? $buffer `[` $indices `]` attr-dict `:` type($buffer) `->` type($value)
  }];
}
