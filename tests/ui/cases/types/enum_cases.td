include "../Toy.td"

def Mode : I32Enum<"Mode", "", [
  I32EnumCase<"Fast", 0>,
  I32EnumCase<"Fast", 1>,
  I32EnumCase<"", 2>,
  I32EnumCase<"Huge", 0x1ffffffff>]>;
