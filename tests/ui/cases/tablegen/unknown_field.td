include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let sumary = "adds";
}
