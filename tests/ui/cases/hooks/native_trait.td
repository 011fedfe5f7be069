include "../Toy.td"

def AddOp : ToyOp<"add", [NativeOpTrait<"Tiled">]>;
