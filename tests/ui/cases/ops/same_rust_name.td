include "../Toy.td"

def Int_AddOp : ToyOp<"addi">;
def Float_AddOp : ToyOp<"addf">;
