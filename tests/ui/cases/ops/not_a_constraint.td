include "../Toy.td"

def AddOp : ToyOp<"add", [AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins "int":$lhs, I32:$rhs);
  let assemblyFormat = "$lhs $rhs attr-dict";
}
