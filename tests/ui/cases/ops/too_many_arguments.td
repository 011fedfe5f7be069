include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = !dag(ins, !listsplat(I32, 70000), ?);
}
