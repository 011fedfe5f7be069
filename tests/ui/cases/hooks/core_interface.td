include "../Toy.td"
include "mlir/Interfaces/LoopLikeInterface.td"

def AddOp : ToyOp<"add", [DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getLoopSteps"]>]>;
