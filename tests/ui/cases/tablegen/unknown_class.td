include "../Toy.td"

def AddOp : ToyOP<"add">;
