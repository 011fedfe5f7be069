include "../Toy.td"
include "mlir/IR/PatternBase.td"

def NegOp : ToyOp<"neg"> {
  let arguments = (ins I32:$input);
  let results = (outs I32);
}
def : Pat<(NegOp $input), (NativeCodeCall<"negate($0)"> $input)>;
