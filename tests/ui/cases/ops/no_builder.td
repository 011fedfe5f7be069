include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let skipDefaultBuilders = 1;
}
