include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let summary = [1];
}
