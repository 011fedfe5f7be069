include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultTypePrinterParser = 1;
}

def Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"small", 0>, I32EnumAttrCase<"large", 1>]> {
  let cppNamespace = "::shop";
}

def Box : TypeDef<Shop, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$slots, OptionalParameter<"BoxType">:$inner);
  let assemblyFormat = "`<` $slots (`,` $inner^)? `>`";
}

def NewOp : Op<Shop, "new"> {
  let arguments = (ins DefaultValuedAttr<Size, "::shop::Size::small">:$size);
  let results = (outs Box:$box);
  let assemblyFormat = "(`size` $size^)? attr-dict `:` type($box)";
  let hasVerifier = 1;
}

def TurnOp : Op<Shop, "turn", [Pure, AllTypesMatch<["box", "turned"]>]> {
  let arguments = (ins Box:$box);
  let results = (outs Box:$turned);
  let assemblyFormat = "$box attr-dict `:` type($box)";
}

def SellOp : Op<Shop, "sell"> {
  let arguments = (ins Variadic<Type<CPred<"|ctx, ty| ty.is_float(ctx)">, "a price">>:$prices, Box:$box);
}

def FillOp : Op<Shop, "fill", [DestinationStyleOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$dpsInits);
  let results = (outs Variadic<AnyType>);
}

def RecipeOp : Op<Shop, "recipe", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$steps);
  let extraClassDeclaration = [{ bool isDeclaration() const { return this->getSteps().empty(); } }];
}

def : Pat<(TurnOp (TurnOp $box)), (replaceWithValue $box)>, CanonicalRule;
