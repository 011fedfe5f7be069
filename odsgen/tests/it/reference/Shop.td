include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let summary = "Buying <things>";
}

def Shop_Size : I32EnumAttr<"Size", "size of a box", [I32EnumAttrCase<"small", 0>, I32EnumAttrCase<"large", 4>]> {
  let cppNamespace = "::shop";
}

def Shop_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::shop";
  let description = "What has a price. It is in cents.";
  let methods = [InterfaceMethod<"The price | with tax.", "unsigned", "getPrice">];
}

def Shop_Box : TypeDef<Shop, "Box"> {
  let summary = "box of things";
  let mnemonic = "box";
  let parameters = (ins ArrayRefParameter<"int64_t", "its sides">:$sides, OptionalParameter<"::mlir::Type">:$lid);
  let assemblyFormat = "`<` `[` $sides `]` ($lid^)? `>`";
}

def Shop_Label : AttrDef<Shop, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text);
  let hasCustomAssemblyFormat = 1;
}

def Shop_PackOp : Op<Shop, "pack", [Pure, HasParent<"::shop::OpenOp">, DeclareOpInterfaceMethods<Shop_Priced>]> {
  let description = [{
    Puts things in a box. It may be a gift.

    # Example

    ```mlir
    %box = shop.pack
    ```
  }];
  let arguments = (ins Variadic<I32>:$things, DefaultValuedAttr<I32Attr, "12">:$count,
      DefaultValuedAttr<Shop_Size, "::shop::Size::large">:$size, UnitAttr:$gift, OptionalAttr<Shop_Label>:$label);
  let results = (outs Shop_Box:$box);
  let assemblyFormat = [{
    (`gift` $gift^)? ` ` `[` $things `]` (`count` $count^)? (`size` $size^)? (`label` $label^)? attr-dict `:` type($box)
  }];
}

def Shop_OpenOp : Op<Shop, "open", [MemoryEffects<[MemRead, MemWrite]>, AllTypesMatch<["key", "spare"]>]> {
  let summary = "Opens the shop";
  let arguments = (ins Arg<AnyType, "what opens the door">:$key, AnyType:$spare);
  let regions = (region SizedRegion<1>:$day);
}
