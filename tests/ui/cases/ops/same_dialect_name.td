include "../Toy.td"

def Other : Dialect { let name = "toy"; }
def AddOp : ToyOp<"add">;
