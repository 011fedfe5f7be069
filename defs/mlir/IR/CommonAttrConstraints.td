// Constraints on builtin attributes. A summary completes the sentence "the attribute must be ...".

#ifndef ODSGEN_COMMON_ATTR_CONSTRAINTS
#define ODSGEN_COMMON_ATTR_CONSTRAINTS

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";
  // The attribute's class, what its accessor gives, and the ways from one to the other.
  code storageType = ?;
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";
  string constBuilderCall = ?;
  // A known type is left out of the custom syntax.
  Type valueType = ?;
  string defaultValue = ?;
  bit isOptional = 0;
  Attr baseAttr = ?;
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// Wrappers

class OdsWrappedAttr<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let valueType = attr.valueType;
}

class OptionalAttr<Attr attr> : OdsWrappedAttr<attr> {
  let isOptional = 1;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage =
      "$_self ? " # returnType # "(" # attr.convertFromStorage # ") : (::std::nullopt)";
  let constBuilderCall = ?;
}

class DefaultValuedAttr<Attr attr, string val> : OdsWrappedAttr<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : OdsWrappedAttr<attr> {
  let defaultValue = val;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : OdsWrappedAttr<attr> {
  list<AttrConstraint> attrConstraints = constraints;
  let predicate = And<!listconcat([attr.predicate], !foreach(c, constraints, c.predicate))>;
  let summary = !foldl(attr.summary, constraints, text, c, text # " " # c.summary);
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
}

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>,
                     !interleave(!foreach(c, constraints, c.summary), " and ")>;

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

// Simple attributes

// Accessors give the attribute itself.
class OdsPlainAttr<string name, Pred condition, string summary> : Attr<condition, summary> {
  let storageType = "::mlir::" # name;
  let returnType = "::mlir::" # name;
  let convertFromStorage = "$_self";
}

// Accessors give the value inside.
class OdsValueAttr<string name, string value, string builder, string summary>
    : Attr<OdsIsa<name>, summary> {
  let storageType = "::mlir::" # name;
  let returnType = value;
  let constBuilderCall = builder;
}

def AnyAttr : OdsPlainAttr<"Attribute", CPred<"true">, "any attribute"> {
  let constBuilderCall = "$0";
}
def BoolAttr : OdsValueAttr<"BoolAttr", "bool", "$_builder.getBoolAttr($0)", "boolean"> {
  let valueType = I1;
}
def AffineMapAttr : OdsValueAttr<"AffineMapAttr", "::mlir::AffineMap",
                                 "::mlir::AffineMapAttr::get($0)", "affine map"> {
  let valueType = Index;
}
def LocationAttr
    : OdsValueAttr<"LocationAttr", "::mlir::Location", "(::mlir::LocationAttr)$0", "location"> {
  let convertFromStorage = "::mlir::Location($_self)";
}
def APIntAttr : OdsValueAttr<"IntegerAttr", "::mlir::APInt", ?, "integer">;

def StrAttrPred : OdsIsa<"StringAttr">;

let valueType = NoneType in {
  def UnitAttr
      : OdsValueAttr<"UnitAttr", "bool", "(($0) ? $_builder.getUnitAttr() : nullptr)", "unit"> {
    let convertFromStorage = "$_self != nullptr";
    let defaultValue = "false";
    let isOptional = 1;
  }
  def IntegerSetAttr : OdsValueAttr<"IntegerSetAttr", "::mlir::IntegerSet",
                                    "::mlir::IntegerSetAttr::get($0)", "integer set">;

  let constBuilderCall = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)" in {
    def SymbolRefAttr : OdsPlainAttr<"SymbolRefAttr", OdsIsa<"SymbolRefAttr">, "symbol reference">;
    def FlatSymbolRefAttr
        : OdsValueAttr<"FlatSymbolRefAttr", "::llvm::StringRef", ?, "symbol reference without `::`">;
  }

  class StringBasedAttr<Pred condition, string descr>
      : OdsValueAttr<"StringAttr", "::llvm::StringRef", "$_builder.getStringAttr($0)", descr> {
    let predicate = condition;
  }
  class DictionaryAttrBase<Pred condition, string summary>
      : OdsPlainAttr<"DictionaryAttr", condition, summary> {
    let constBuilderCall = "$_builder.getDictionaryAttr($0)";
  }
  class ArrayAttrBase<Pred condition, string summary>
      : OdsPlainAttr<"ArrayAttr", condition, summary> {
    let constBuilderCall = "$_builder.getArrayAttr($0)";
  }
  class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
      : OdsValueAttr<"TypeAttr", retType, ?, summary> {
    let predicate = And<[OdsIsa<"TypeAttr">,
                         OdsOn<"::llvm::cast<::mlir::TypeAttr>($_self).getValue()",
                               And<[CPred<"::llvm::isa<" # retType # ">($_self)">, typePred]>>]>;
    let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
  }
}

def StrAttr : StringBasedAttr<StrAttrPred, "string">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred,
                           OdsOn<"::llvm::cast<::mlir::StringAttr>($_self).getType()", ty.predicate>]>,
                      "string of type " # ty.summary> {
  let valueType = ty;
}
def DictionaryAttr : DictionaryAttrBase<OdsIsa<"DictionaryAttr">, "dictionary">;

let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "type">;
  class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "type: " # ty.summary, ty.predicate>;
}

// Numbers

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let storageType = "::mlir::" # attrKind;
  let valueType = attrValType;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}

class OdsNumberAttr<Type type, string kind, string value, string descr>
    : TypedAttrBase<type, kind, And<[OdsIsa<kind>,
          OdsOn<"::llvm::cast<::mlir::" # kind # ">($_self).getType()", type.predicate>]>, descr> {
  let returnType = value;
}
class OdsIntegerAttr<Type type, string descr>
    : OdsNumberAttr<type, "IntegerAttr", "::llvm::APInt", descr>;

class FloatAttrBase<F attrValType, string descr>
    : OdsNumberAttr<attrValType, "FloatAttr", "::llvm::APFloat", descr>;
class SignlessIntegerAttrBase<I attrValType, string descr> : OdsIntegerAttr<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : OdsIntegerAttr<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : OdsIntegerAttr<attrValType, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : OdsIntegerAttr<attrValType, descr> {
  let constBuilderCall = ?;
}

let convertFromStorage = "$_self.getValue().getZExtValue()" in {
  class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
      : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
  class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
      : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
}
let convertFromStorage = "$_self.getValue().getSExtValue()" in
  class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
      : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "u" # signed);
  def AnyI # width # Attr : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer">;
  def I # width # Attr
      : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), unsigned, "i" # width # " integer">;
  def SI # width # Attr
      : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), signed, "si" # width # " integer">;
  def UI # width # Attr
      : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), unsigned, "ui" # width # " integer">;
}
def IndexAttr : OdsIntegerAttr<Index, "index integer">;
def F32Attr : FloatAttrBase<F32, "f32 number">;
def F64Attr : FloatAttrBase<F64, "f64 number">;

// Elements and dense arrays

class ElementsAttrBase<Pred condition, string summary>
    : OdsPlainAttr<"ElementsAttr", condition, summary>;
class OdsElementsAttr<string name, Pred condition, string summary>
    : ElementsAttrBase<condition, summary> {
  let storageType = "::mlir::" # name;
  let returnType = "::mlir::" # name;
}

defvar OdsElementsType = "::llvm::cast<::mlir::DenseElementsAttr>($_self).getType()";
class OdsElementsAre<Type type> : OdsOn<OdsElementsType # ".getElementType()", type.predicate>;
class OdsElementsShape<list<int> dims>
    : CPred<OdsElementsType # ".getShape() == ::mlir::ArrayRef<int64_t>({"
            # !interleave(dims, ", ") # "})">;
class OdsBuildsElements<Type type, list<int> dims> {
  string constBuilderCall = "::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({"
      # !interleave(dims, ", ") # "}, " # type.builderCall # "), ::llvm::ArrayRef($0))";
}

def ElementsAttr : ElementsAttrBase<OdsIsa<"ElementsAttr">, "elements of a vector or tensor">;
def StringElementsAttr
    : OdsElementsAttr<"DenseElementsAttr", OdsIsa<"DenseStringElementsAttr">, "dense strings">;

class IntElementsAttrBase<Pred condition, string summary>
    : OdsElementsAttr<"DenseIntElementsAttr", And<[OdsIsa<"DenseIntElementsAttr">, condition]>,
                      summary>;
class IntElementsAttrOf<int width>
    : IntElementsAttrBase<OdsElementsAre<AnyI<width>>, "dense " # width # "-bit integers">;
class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<OdsElementsAre<I<width>>, "dense i" # width # " elements">,
      OdsBuildsElements<I<width>, []>;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, OdsElementsShape<dims>]>;
  let summary = "dense i" # width # " elements in shape [" # !interleave(dims, ", ") # "]";
  let constBuilderCall = OdsBuildsElements<I<width>, dims>.constBuilderCall;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;

def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "dense integers">;
def IndexElementsAttr : IntElementsAttrBase<OdsElementsAre<Index>, "dense index elements">;
foreach width = [32, 64] in {
  def AnyI # width # ElementsAttr : IntElementsAttrOf<width>;
  def I # width # ElementsAttr : SignlessIntElementsAttr<width>;
}

class OdsFloatElements<int width> : And<[OdsIsa<"DenseFPElementsAttr">, OdsElementsAre<F<width>>]>;
class FloatElementsAttr<int width>
    : OdsElementsAttr<"DenseElementsAttr", OdsFloatElements<width>, "dense f" # width # " elements">,
      OdsBuildsElements<F<width>, []>;
class RankedFloatElementsAttr<int width, list<int> dims>
    : OdsElementsAttr<"DenseFPElementsAttr", And<[OdsFloatElements<width>, OdsElementsShape<dims>]>,
                      "dense f" # width # " elements in shape [" # !interleave(dims, ", ") # "]">,
      OdsBuildsElements<F<width>, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def F64ElementsAttr : FloatElementsAttr<64>;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : OdsElementsAttr<denseAttrName, OdsIsa<denseAttrName>, "`array<" # summaryName # ">`"> {
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
foreach width = [8, 16, 32, 64] in
  def DenseI # width # ArrayAttr
      : DenseArrayAttrBase<"DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;

// Arrays of attributes

defvar OdsArray = "::llvm::cast<::mlir::ArrayAttr>($_self)";

def ArrayAttr : ArrayAttrBase<OdsIsa<"ArrayAttr">, "array">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[ArrayAttr.predicate,
                         OdsEach<OdsArray, "::mlir::Attribute", element.predicate>]>, summary> {
  Attr elementAttr = element;
}
class OdsArrayOf<Attr element> : TypedArrayAttrBase<element, "array of " # element.summary # "s">;

foreach kind = ["AffineMap", "Bool", "F32", "F64", "I32", "I64", "Str", "Type"] in
  def kind # "ArrayAttr" : OdsArrayOf<!cast<Attr>(kind # "Attr")> {
    let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)";
  }
def LocationArrayAttr : OdsArrayOf<LocationAttr>;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "array of dictionaries">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "array of arrays of i64 integers">;
def I64SmallVectorArrayAttr : OdsArrayOf<I64Attr> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let convertFromStorage = "::mlir::extractFromIntegerArrayAttr<int64_t>($_self)";
  let constBuilderCall = "$_builder.getI64ArrayAttr($0)";
}
let constBuilderCall = ? in {
  def SymbolRefArrayAttr : OdsArrayOf<SymbolRefAttr>;
  def FlatSymbolRefArrayAttr
      : TypedArrayAttrBase<FlatSymbolRefAttr, "array of symbol references without `::`">;
}

// Attributes computed from the rest of the op

class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "computed attribute"> {
  code body = b;
  let returnType = ret;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

// Constants, for patterns

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "equal to " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "absent">;

// Conditions for `ConfinedAttr`

defvar OdsInt = "::llvm::cast<::mlir::IntegerAttr>($_self)";
defvar OdsDenseSize = "::llvm::cast<::mlir::DenseArrayAttr>($_self).size()";

class OdsCondition<string test, string summary> : AttrConstraint<CPred<test>, summary>;

class IntNEQValue<int n> : OdsCondition<OdsInt # ".getValue().slt(" # n # ") || "
                                        # OdsInt # ".getValue().sgt(" # n # ")", "other than " # n>;
class IntMinValue<int n> : OdsCondition<OdsInt # ".getValue().sge(" # n # ")", "no less than " # n>;
class IntMaxValue<int n> : OdsCondition<OdsInt # ".getValue().sle(" # n # ")", "no more than " # n>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<Or<!foreach(n, values, CPred<OdsInt # ".getInt() == " # n>)>,
                     "equal to " # !interleave(values, " or ")>;
def IntNonNegative : OdsCondition<"!" # !cast<string>(OdsInt) # ".getValue().isNegative()", "that is not negative">;
def IntPositive : OdsCondition<OdsInt # ".getValue().isStrictlyPositive()", "above zero">;
def IntPowerOf2 : OdsCondition<OdsInt # ".getValue().isPowerOf2()", "equal to a power of two">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class ArrayCount<int n> : OdsCondition<OdsArray # ".size() == " # n, "of length " # n>;
class ArrayMinCount<int n> : OdsCondition<OdsArray # ".size() >= " # n, "of length " # n # " or more">;
class ArrayMaxCount<int n> : OdsCondition<OdsArray # ".size() <= " # n, "of length " # n # " or less">;
class DenseArrayCount<int n> : OdsCondition<OdsDenseSize # " == " # n, "of length " # n>;
class DenseArrayMinCt<int n> : OdsCondition<OdsDenseSize # " >= " # n, "of length " # n # " or more">;
class DenseArrayMaxCt<int n> : OdsCondition<OdsDenseSize # " <= " # n, "of length " # n # " or less">;

// In `test`, `$_self` is the list of the array's values.
class OdsDenseCondition<Attr array, string test, string summary>
    : OdsCondition<!subst("$_self", "::llvm::cast<" # array.storageType # ">($_self).asArrayRef()",
                          test), summary>;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : OdsDenseCondition<arrayType, "::llvm::all_of($_self, [&](auto n) { return n > 0; })",
                        "with every value above zero">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : OdsDenseCondition<arrayType, "::llvm::all_of($_self, [&](auto n) { return n >= 0; })",
                        "with no negative value">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : OdsDenseCondition<arrayType, "llvm::is_sorted($_self)", "that never descends">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : OdsDenseCondition<arrayType, "llvm::is_sorted($_self) && "
          # "std::adjacent_find(std::begin($_self), std::end($_self)) == std::end($_self)",
          "that ascends at every step">;

class OdsNthElement<int index, AttrConstraint condition>
    : AttrConstraint<And<[CPred<OdsArray # ".size() > " # index>,
                          OdsOn<OdsArray # "[" # index # "]", condition.predicate>]>,
                     "with element " # index # " " # condition.summary>;
class IntArrayNthElemEq<int index, int value> : OdsNthElement<index, IntIsOneOf<[value]>>;
class IntArrayNthElemMinValue<int index, int min> : OdsNthElement<index, IntMinValue<min>>;
class IntArrayNthElemMaxValue<int index, int max> : OdsNthElement<index, IntMaxValue<max>>;
class IntArrayNthElemInRange<int index, int min, int max>
    : OdsNthElement<index, AllAttrOf<[IntMinValue<min>, IntMaxValue<max>]>>;

#endif
