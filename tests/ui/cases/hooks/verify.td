include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let hasVerifier = 1;
}
