// A record of each base class that has fields, unless the base classes define one themselves.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def D : Dialect { let name = "d"; }
def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0>]>;
def Bits : I32BitEnumAttr<"Bits", "", [I32BitEnumAttrCaseBit<"Low", 0>]>;
def Plain : I32Enum<"Plain", "", [I32EnumCase<"One", 1>]>;
def PlainAttr : EnumAttr<D, Plain, "plain">;
def Cell : TypeDef<D, "Cell", [PredTypeTrait<"", TruePred>]> {
  let mnemonic = "cell";
  let parameters = (ins OptionalParameter<"int">:$size);
  let builders = [TypeBuilder<(ins CArg<"int", "1">:$size)>];
}
def Cost : OpInterface<"Cost"> { let methods = [InterfaceMethod<"", "int", "getCycles">]; }
def Group : OpDocGroup;
def AOp : Op<D, "a", [DeclareOpInterfaceMethods<Cost>, AllTypesMatch<["x", "y"]>, TypesMatchWith<"", "x", "y", "$_self">,
                      MemoryEffects<[MemRead]>, HasParent<"AOp">]>, Deprecated<"old">, CppDeprecated<"old"> {
  let arguments = (ins Arg<I32, "", [MemRead]>:$x, Optional<AnyTypeOf<[I1]>>:$y, VariadicOfVariadic<I1, "sizes">:$z,
                       ConfinedAttr<AnyAttrOf<[I64ArrayAttr]>, []>:$array, EnumProp<Plain>:$plain,
                       NamedEnumPropWithAttrForm<Plain, "plain", PlainAttr>:$named, NamedEnumProp<Plain, "p">:$p,
                       OptionalProp<ArrayProp<I32Prop>>:$list);
  let regions = (region SizedRegion<1>:$body);
  let builders = [OpBuilder<(ins)>];
  DerivedAttr width = DerivedAttr<"int", "return 1;">;
}
def Rule : Pat<(AOp ConstantAttr<I32Attr, "1">, ConstantProp<I32Prop, "1">), (NativeCodeCall<"$0">)>;
