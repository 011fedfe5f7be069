include "../Toy.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def AddOp : ToyOp<"add", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType);
}
