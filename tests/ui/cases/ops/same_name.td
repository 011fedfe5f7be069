include "../Toy.td"

def AddOp : ToyOp<"add">;
def SumOp : ToyOp<"add">;
