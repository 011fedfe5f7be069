include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let hasFolder = 1;
}
