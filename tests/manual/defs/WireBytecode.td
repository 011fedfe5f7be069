include "mlir/IR/BytecodeBase.td"

def BusType : DialectType<(type Type:$element, VarInt:$width)>;
def : DialectTypes<"wire"> { let elems = [BusType]; }
