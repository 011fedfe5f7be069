include "mlir/IR/OpBase.td"

def Calc_Dialect : Dialect { let name = "calc"; }
class Calc_Op<string mnemonic> : Op<Calc_Dialect, mnemonic>;

def Calc_ConstantOp : Calc_Op<"constant"> {
  let arguments = (ins I64Attr:$value);
  let results = (outs I64:$result);
  let assemblyFormat = "$value attr-dict";
}

def Calc_AddOp : Calc_Op<"add"> {
  let arguments = (ins I64:$lhs, I64:$rhs);
  let results = (outs I64:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
