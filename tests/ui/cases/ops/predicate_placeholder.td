include "../Toy.td"

def Small : Type<CPred<"$_slef.isF16()">>;
def AddOp : ToyOp<"add"> {
  let arguments = (ins Small:$input, Variadic<Small>:$rest);
}
