include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins DefaultValuedAttr<AnyAttr, "1">:$value);
}
