include "../Toy.td"

def AddOp : ToyOp<"add", [PredOpTrait<"is small", CPred<"isSmall($_op)">>]>;
