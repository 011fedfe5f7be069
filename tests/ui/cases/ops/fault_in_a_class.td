include "../Toy.td"

class Binary<string name> : ToyOp<name> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let assemblyFormat = "$lhs `,` $rsh attr-dict";
}
def AddOp : Binary<"add">;
def SubOp : Binary<"sub">;
def MulOp : Binary<"mul">;
