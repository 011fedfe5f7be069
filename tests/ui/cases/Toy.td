// What the cases share.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def Toy : Dialect { let name = "toy"; }
class ToyOp<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;
