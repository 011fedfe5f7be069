include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "$input attr-dict";
}
