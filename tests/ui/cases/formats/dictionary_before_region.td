include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "attr-dict $body";
}
