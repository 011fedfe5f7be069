include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins Attr<CPred<"isSmall($_self)">>:$value);
}
