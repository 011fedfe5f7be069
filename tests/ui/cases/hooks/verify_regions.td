include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let hasRegionVerifier = 1;
}
