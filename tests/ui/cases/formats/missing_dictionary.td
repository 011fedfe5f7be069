include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins I32:$input);
  let assemblyFormat = "$input";
}
