// Enums and bit enums, and the attributes and properties that hold them. Classes with `Attr` in
// their names double as constraints on integer attributes.

#ifndef ODSGEN_ENUM_ATTR
#define ODSGEN_ENUM_ATTR

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// Cases

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}
class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = CPred<OdsInt # ".getValue().eq(::llvm::APInt(" # intType.bitwidth # ", "
                        # intVal # "))">;
}
class I32EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I64, sym, str, val>;

// Cases of bit enums: any value, no bit, one bit by position, or the union of other cases

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;

class OdsBitAt<int pos, int width> {
  assert !and(!ge(pos, 0), !lt(pos, width)), "a " # width # "-bit enum has no bit " # pos;
}

class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, !shl(1, pos), str, width>, OdsBitAt<pos, width>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;

class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, !foldl(0, cases, mask, c, !or(mask, c.value)), str, !head(cases).width>;

class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # str>;
class I8BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I8, sym, val, str>;
class I16BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I16, sym, val, str>;
class I32BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I32, sym, val, str>;
class I64BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I64, sym, val, str>;

class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;

class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, !shl(1, pos), str>, OdsBitAt<pos, intType.bitwidth>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I64, sym, pos, str>;

class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, !foldl(0, cases, mask, c, !or(mask, c.value)), str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;

// Enums

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string underlyingType = "uint" # width # "_t";

  // These matter to C++ alone.
  string maxEnumValFnName = "getMaxEnumValFor" # name;
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string underlyingToSymbolFnName = "symbolize" # name;
}

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, !if(!empty(summary), name, summary), cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = !foldl(0, cases, mask, c, !or(mask, c.value));
  string separator = "|";
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;
  assert !or(!ge(!find(separator, "|"), 0), !ge(!find(separator, ","), 0)),
         "the cases of a bit enum are separated by `|` or `,`";
}

class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases> {
  let symbolToStringFnRetType = "std::string";
}
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 64>;

// Enums kept as integer attributes

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = ?;
  string parameterPrinter = ?;

  defvar own = cppNamespace # "::" # specializedAttrClassName;
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # own # ">($_self)">,
                      baseClass.predicate);
  let storageType = !if(genSpecializedAttr, own, baseClass.storageType);
  let returnType = !if(genSpecializedAttr, cppType, baseClass.returnType);
  let constBuilderCall = !if(genSpecializedAttr, own # "::get($_builder.getContext(), $0)",
                             baseClass.constBuilderCall);
  let valueType = baseClass.valueType;
}

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

class OdsIntegerWith<I intType, Pred condition, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[OdsIntegerAttr<intType, "">.predicate, condition]>;
}

// A case with a negative value has the number after that of the case before it.
class OdsNumberedCases<I intType, list<IntEnumAttrCaseBase> cases>
    : Or<!foreach(n, !foldl([]<int>, cases, before, c,
                            !listconcat([!cond(!ge(c.value, 0): c.value, !empty(before): 0,
                                               true: !add(!head(!listconcat(before, [0])), 1))], before)),
                  IntEnumAttrCaseBase<intType, "", "", n>.predicate)>;
class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : OdsIntegerWith<intType, !if(!empty(!filter(c, cases, !lt(c.value, 0))),
                                  !cast<Pred>(Or<!foreach(c, cases, c.predicate)>),
                                  !cast<Pred>(OdsNumberedCases<intType, cases>)), summary>;
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases,
                   IntEnumAttrBase<intType, cases, !if(!empty(summary), name, summary)>>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : OdsIntegerWith<intType, CPred<"(" # !cast<string>(OdsInt) # ".getValue().getZExtValue() & ~"
                                    # BitEnumBase<cases>.validBits # ") == 0">, summary>;
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
  let printBitEnumQuoted = 1;
  let symbolToStringFnRetType = "std::string";
}
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;

// Enums kept in a dialect's own attribute

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppNamespace # "::" # enumInfo.className,
                    "case of " # enumInfo.className> {
  let parser = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppNamespace # "::" # enumInfo.className;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_builder.getContext(), $0)";
}

// Enums kept as properties

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let description = enumInfo.description;
  let optionalParser = OdsBuiltIn;
  let predicate = !if(!isa<BitEnumBase>(enumInfo),
      CPred<"(static_cast<" # enumInfo.underlyingType # ">($_self) & ~"
            # !foldl(0, enumInfo.enumerants, mask, c, !or(mask, c.value)) # ") == 0">,
      Or<!foreach(c, enumInfo.enumerants, CPred<"$_self == " # enumInfo.cppType # "::" # c.symbol>)>);
}

class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = 0;
}

// Written as `name<case>`.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> {
  string mnemonic = name;
}

// Cases as constants in patterns. `case` is a spelling, or several joined by `|`.

class OdsCaseValue<EnumInfo enumInfo, string case> {
  defvar named = !filter(c, enumInfo.enumerants, !ge(!find("|" # case # "|", "|" # c.str # "|"), 0));
  string value = !interleave(!foreach(c, named, enumInfo.cppType # "::" # c.symbol), "|");
  defvar unknown = !foldl("|" # !subst("|", "||", case) # "|", named, rest, c,
                          !subst("|" # c.str # "|", "", rest));
  assert !empty(unknown), "`" # case # "` does not name cases of " # enumInfo.className;
}

class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, OdsCaseValue<enumInfo, case>.value>;
class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute, !if(!isa<EnumAttr>(attribute), !cast<EnumAttr>(attribute).enum,
                                          !cast<EnumInfo>(attribute)), case>;

#endif
