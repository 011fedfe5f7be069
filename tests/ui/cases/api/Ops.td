include "../Toy.td"

def Mode : I32EnumAttr<"Mode", "a mode", [I32EnumAttrCase<"Fast", 0>, I32EnumAttrCase<"Slow", 1>]>;
def ScaleOp : ToyOp<"scale"> {
  let arguments = (ins I32:$input, I64Attr:$factor, OptionalAttr<Mode>:$mode);
  let results = (outs I32:$output);
}
