include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins Variadic<I32>:$first, Variadic<I32>:$second);
}
