include "mlir/IR/OpBase.td"

def Calc : Dialect { let name = "calc"; }

def ConstantOp : Op<Calc, "constant"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

def AddOp : Op<Calc, "add"> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
