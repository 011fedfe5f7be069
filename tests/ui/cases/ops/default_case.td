include "../Toy.td"

def Mode : I32EnumAttr<"Mode", "a mode", [I32EnumAttrCase<"Fast", 0>, I32EnumAttrCase<"Slow", 1>]>;
def AddOp : ToyOp<"add"> {
  let arguments = (ins DefaultValuedAttr<Mode, "Mode::Fsat">:$mode, DefaultValuedAttr<Mode, "7">:$other);
}
