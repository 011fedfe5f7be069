include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let regions = (region VariadicRegion<AnyRegion>:$cases, AnyRegion:$default);
}
