include "../Toy.td"

def AddOp : ToyOp<"add"> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let assemblyFormat = "$lhs attr-dict";
}
