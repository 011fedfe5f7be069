include "../Toy.td"

def Small : Type<CPred<"isSmall($_self)">>;
def AddOp : ToyOp<"add"> {
  let arguments = (ins Small:$lhs, Small:$rhs);
}
