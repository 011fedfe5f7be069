include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins AnyTpye:$input);
}
