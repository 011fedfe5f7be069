include "../Toy.td"

def Sized : TypeInterface<"Sized">;
def AddOp : ToyOp<"add", [Sized]>;
