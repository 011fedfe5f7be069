include "../Toy.td"
include "mlir/IR/OpAsmInterface.td"

def Pair : TypeDef<Toy, "Pair", [DeclareTypeInterfaceMethods<OpAsmTypeInterface, ["getAlias"]>]> {
  let mnemonic = "pair";
}
