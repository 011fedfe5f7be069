include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let results = (outs I32Attr:$sum);
}
