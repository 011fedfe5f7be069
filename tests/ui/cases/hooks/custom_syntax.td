include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let hasCustomAssemblyFormat = 1;
}
