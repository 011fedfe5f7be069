// What a dialect, a property or a trait of types leaves to hand-written code.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def H : Dialect {
  let name = "h";
  let usePropertiesForAttributes = 0;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

def FuncOp : Op<H, "func", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
}

def Bits : TypeDef<H, "Bits", [ParamNativeTypeTrait<"AtMost", "8">]> {
  let mnemonic = "bits";
  let parameters = (ins "int":$width);
  let assemblyFormat = "`<` $width `>`";
}

def Blob : AttrDef<H, "Blob"> {
  let mnemonic = "blob";
  let parameters = (ins ResourceHandleParameter<"BlobHandle">:$handle);
  let assemblyFormat = "`<` $handle `>`";
  let genMnemonicAlias = 1;
}

class Spelt : IntProp<"int32_t"> {
  let parser = "return parseSpelt($_parser, $_storage);";
  let printer = "printSpelt($_printer, $_storage)";
}
def Hex : Spelt;
def Roman : Spelt { let printer = "printRoman($_printer, $_storage)"; }
def Span : Property<"Span"> {
  let convertToAttribute = "return $_storage.asAttribute($_ctxt);";
  let convertFromAttribute = "return $_storage.set($_attr);";
}
def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]>;

def PropsOp : Op<H, "props"> {
  let arguments = (ins Hex:$mask, ArrayProp<Hex>:$masks, ArrayProp<NamedEnumProp<Side, "side">>:$sides,
                       Span:$span, I32Attr:$count);
  let assemblyFormat = "$mask $masks $sides prop-dict attr-dict";
}

def YearOp : Op<H, "year"> {
  let arguments = (ins DefaultValuedProp<Roman, "1">:$year);
  let assemblyFormat = "$year attr-dict";
}
