include "../Toy.td"

def AddOp : ToyOp<"add", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$inputs);
}
