include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Money_Dialect : Dialect {
  let name = "money";
  let useDefaultTypePrinterParser = 1;
}
def Money_Cents : TypeDef<Money_Dialect, "Cents"> { let mnemonic = "cents"; }
def Money_AddOp : Op<Money_Dialect, "add"> {
  let arguments = (ins Money_Cents:$lhs, Money_Cents:$rhs);
  let results = (outs Money_Cents:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
