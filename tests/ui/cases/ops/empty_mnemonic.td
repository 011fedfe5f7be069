include "../Toy.td"

def AddOp : ToyOp<"">;
