include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$lists, StrAttr:$sizes);
}
