include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "lanes()">:$count);
}
