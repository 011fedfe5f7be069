include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def F : Dialect { let name = "f"; let cppNamespace = "::f"; }

def Hue : I32Enum<"Hue", "a hue", [I32EnumCase<"Red", -1>, I32EnumCase<"Green", -1>, I32EnumCase<"Blue", -1>]> {
  let cppNamespace = "::f";
}

def Bytes : TypedSignlessIntegerAttrBase<I64, "uint32_t", "bytes, stored as bits"> {
  let constBuilderCall = "$_builder.getI64IntegerAttr($0 * 8)";
  let convertFromStorage = "$_self.getInt() / 8";
}

def Doubling : OpInterface<"Doubling"> {
  let cppNamespace = "::f";
  let methods = [InterfaceMethod<"", "int", "apply", (ins "int":$n), "", [{ return twice(n); }]>];
}

def SizeOp : Op<F, "size", [Doubling]> {
  let arguments = (ins Bytes:$used, DefaultValuedAttr<Bytes, "2">:$spare, OptionalAttr<Bytes>:$limit,
                       IntProp<"uint8_t">:$level, Property<"::llvm::SmallVector<uint32_t>">:$masks);
}

// Each of these would also be C++, or start like it.
def AddOp : Op<F, "add"> {
  let arguments = (ins I32:$a, I32:$b);
  let builders = [OpBuilder<(ins "::mlir::Value":$x), [{ return builder.create(AddOp::build(x, x)); }]>];
  let extraClassDeclaration = [{ static LIMIT: u32 = 3; }];
  let extraClassDefinition = [{ pub const MOST: u32 = LIMIT; }];
}

// Its element type is no parameter, and it may have no rank.
def Mask : TypeDef<F, "Mask", [ShapedTypeInterface]> {
  let mnemonic = "mask";
  let parameters = (ins OptionalArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "(`<` $sizes^ `>`)?";
}
