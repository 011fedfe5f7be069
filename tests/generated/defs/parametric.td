// Types, attributes, enums and properties of every kind.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def P : Dialect { let name = "p"; let cppNamespace = "::p"; let useDefaultAttributePrinterParser = 1; }

class PType<string name, dag members, string format, list<Trait> traits = []> : TypeDef<P, name, traits> {
  let mnemonic = !tolower(name);
  let parameters = members;
  let assemblyFormat = format;
}
class PAttr<string name, dag members, string format> : AttrDef<P, name> {
  let mnemonic = !tolower(name);
  let parameters = members;
  let assemblyFormat = format;
}

def Order : I32EnumAttr<"Order", "an order", [
  I32EnumAttrCase<"first", 0>, I32EnumAttrCase<"TwoD", 2, "2-d">, I32EnumAttrCase<"self", 3>,
  I32EnumAttrCase<"Top", 2147483648, "top">, I32EnumAttrCase<"Start", 0, "start">]>;
def Read : I32BitEnumAttrCaseBit<"read", 0>;
def Write : I32BitEnumAttrCaseBit<"write", 1>;
def Access : I32BitEnumAttr<"Access", "rights", [
    I32BitEnumAttrCaseNone<"none">, Read, Write, I32BitEnumAttrCaseBit<"runNow", 31, "run">,
    I32BitEnumAttrCaseGroup<"both", [Read, Write]>]> {
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def Wide : I64BitEnum<"Wide", "wide flags", [I64BitEnumCaseBit<"low", 0>, I64BitEnumCaseBit<"high", 63>]>;
def OrderAttr : EnumAttr<P, Order, "order">;
def AccessAttr : EnumAttr<P, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def Token : TypeDef<P, "Token"> { let mnemonic = "token"; }
def Buffer : PType<"Buffer",
  (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$element, DefaultValuedParameter<"unsigned", "8">:$align),
  "`<` `[` $shape `]` `of` $element (`,` struct($align)^)? `>`">;
def Pair : PType<"Pair", (ins AnyFloat:$first, "::mlir::IntegerType":$second), "`<` params `>`"> {
  let genVerifyDecl = 1;
}
def Nest : PType<"Nest", (ins Buffer:$bare, Buffer:$full, ArrayRefParameter<"Type">:$rest),
  "`<` $bare `,` qualified($full) `,` $rest `>`">;
def Same : PType<"Same", (ins "Type":$a, "Type":$b), "`<` params `>`",
  [PredTypeTrait<"both are one type", CPred<"$a == $b">>]>;
def Range : PType<"Range", (ins "int64_t":$low, "int64_t":$high), "`<` $low custom<UpTo>(ref($low), $high) `>`">;
def Hand : TypeDef<P, "Hand"> {
  let mnemonic = "hand";
  let parameters = (ins "unsigned":$fingers);
  let hasCustomAssemblyFormat = 1;
}
def Kept : TypeDef<P, "Kept"> {
  let mnemonic = "kept";
  let parameters = (ins "unsigned":$hidden);
  let hasCustomAssemblyFormat = 1;
}

def Config : PAttr<"Config",
  (ins ArrayRefParameter<"unsigned">:$sizes, EnumParameter<Access>:$access, StringRefParameter<"", "\"x\"">:$name,
       OptionalParameter<"::mlir::IntegerAttr">:$limit, OptionalParameter<"bool">:$fast, "std::optional<double>":$scale),
  "`<` struct(params) `>`">;
def Gaps : PAttr<"Gaps", (ins "int":$a, OptionalParameter<"StringAttr">:$b, "Type":$c), "`<` params `>`">;
def Commas : PAttr<"Commas", (ins OptionalParameter<"int">:$a, OptionalParameter<"int">:$b),
  "`<` `x` (`,` `a` $a^)? (`,` `b` $b^)? `>`">;
def Typed : PAttr<"Typed", (ins "::llvm::APInt":$value, AttributeSelfTypeParameter<"">:$type), "`<` $value `>`">;
def Short : PAttr<"Short", (ins "::mlir::AffineMap":$map), "`<` $map `>`"> { let genMnemonicAlias = 1; }
def Hex : PAttr<"Hex", (ins "Hexadecimal":$digits), "`<` $digits `>`">;
def Orders : ArrayOfAttr<P, "Orders", "orders", "AccessAttr">;

def UseOp : Op<P, "use"> {
  let arguments = (ins Order:$order, Access:$access, AccessAttr:$bare, OrderAttr:$word, DenseI32ArrayAttr:$dense,
                       StrArrayAttr:$names);
  let results = (outs Buffer:$buffer);
  let assemblyFormat = "$order $access $bare $word $dense $names attr-dict `:` type($buffer)";
}

def PropsOp : Op<P, "props"> {
  let arguments = (ins I32Prop:$count, UnitProp:$flag, OptionalProp<I64Prop>:$bare, OptionalProp<I64Prop, 0>:$wrapped,
                       ArrayProp<StringProp>:$names, IntArrayProp<I32Prop>:$dense, EnumProp<Wide>:$wide,
                       NamedEnumPropWithAttrForm<Access, "rights", AccessAttr>:$rights);
  let assemblyFormat = "$count $flag $bare $wrapped $names $dense $wide $rights attr-dict";
}

// Names that Rust or the generated code has a use for.
def Empty : I32Enum<"Empty", "", []>;
def Outcome : I32Enum<"Outcome", "", [I32EnumCase<"Err", 0xFFFFFFFF>, I32EnumCase<"VARIANTS", 1>, I32EnumCase<"err", 2>]>;
def Names : PType<"Names", (ins "int":$into, "int":$get, "int":$ctx, "int":$self, "Outcome":$type), "`<` params `>`">;

// `Step` lacks its hook and has no brackets, so `Steps` too is kept as text.
def Step : PAttr<"Step", (ins "int":$size), "`by` custom<Missing>($size)">;
def Steps : PAttr<"Steps", (ins OptionalArrayRefParameter<"StepAttr">:$steps), "`<` (`[` $steps^ `]`)? `>`"> {
  let constBuilderCall = "$_builder.getAttr<StepsAttr>($0)";
}

def Size : PAttr<"Size", (ins "int":$value), "`<` $value `>`"> {
  let constBuilderCall = "$_builder.getAttr<SizeAttr>($0)";
}

def DefaultsOp : Op<P, "defaults"> {
  let arguments = (ins DefaultValuedAttr<AccessAttr, "{}">:$access, DefaultValuedAttr<I64Attr, "{}">:$count,
                       DefaultValuedAttr<Commas, "{}">:$commas, DefaultValuedAttr<Steps, "{}">:$steps,
                       DefaultValuedAttr<Size, "4">:$size);
  let assemblyFormat = "attr-dict";
}
