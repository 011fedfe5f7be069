include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins I32:$lowBound, I32:$low_bound);
}
