include "../Toy.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def AddOp : ToyOp<"add", [SameOperandsAndResultType]> {
  let results = (outs AnyType);
}
