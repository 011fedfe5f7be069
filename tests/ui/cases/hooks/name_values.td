include "../Toy.td"
include "mlir/IR/OpAsmInterface.td"

def AddOp : ToyOp<"add", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]>;
