include "../Toy.td"

def LoopOp : ToyOp<"loop">;
def YieldOp : ToyOp<"yield", [HasParent<"LopOp">]>;
