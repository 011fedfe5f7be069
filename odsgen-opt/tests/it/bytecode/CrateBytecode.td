include "mlir/IR/BuiltinDialectBytecode.td"
include "odsgen/Bytecode.td"

def BoxType : DialectType<(type Type:$elementType, Array<SignedVarIntList>:$shape)>;
def : DialectTypes<"Crate"> { let elems = [ReservedOrDead, BoxType]; }

def : ReadAs<"readShelf", FlaggedVarInt>;
def LabelAttr : DialectAttribute<(attr
  String:$text, VarInt:$_side, LocalVar<"Side", "(Side)_side">:$side, DoubleBits:$weight, Bool:$isFragile,
  WithParser<"succeeded(readShelf($_reader, $_var))">:$shelf, IfPresent<Attribute>:$inner
)>;
def Scaled : DialectAttribute<(attr String:$text, DoubleBits:$weight)> {
  let cType = "LabelAttr";
  let cBuilder = "get<$_resultType>(context, text, weight * 2)";
}
def : DialectAttributes<"Crate"> { let elems = [LabelAttr, Scaled]; }
