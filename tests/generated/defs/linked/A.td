include "mlir/IR/AttrTypeBase.td"
include "AIface.td"
def A_Key : AttrDef<A, "Key"> { let mnemonic = "key"; }
include "AKinds.td"
def A_FlagOp : FlaggedOp<A>;
