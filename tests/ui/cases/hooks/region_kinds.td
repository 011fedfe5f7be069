include "../Toy.td"
include "mlir/IR/RegionKindInterface.td"

def AddOp : ToyOp<"add", [DeclareOpInterfaceMethods<RegionKindInterface>]>;
