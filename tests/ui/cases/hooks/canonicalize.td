include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let hasCanonicalizer = 1;
}
