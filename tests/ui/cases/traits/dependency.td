include "../Toy.td"

def Shaped : NativeOpTrait<"Shaped">;
def Tiled : NativeOpTrait<"Tiled", [Shaped]>;
def AddOp : ToyOp<"add", [Tiled]>;
def MulOp : ToyOp<"mul", [Tiled, Shaped]>;
