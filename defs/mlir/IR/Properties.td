// Properties: plain data that an op holds beside its attributes.

#ifndef ODSGEN_PROPERTIES
#define ODSGEN_PROPERTIES

include "mlir/IR/Constraints.td"

// The syntax and attribute form of the classes here are built into the generator. This stands for
// them in the fields that would hold their code.
defvar OdsBuiltIn = "return ::odsgen::builtIn($_storage);";

class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue = "";
  string storageTypeValueOverride = "";
  Property baseProperty = ?;
  code convertFromStorage = "$_storage";
  code assignToStorage = "$_storage = $_value";
  code convertToAttribute = OdsBuiltIn;
  code convertFromAttribute = OdsBuiltIn;
  code parser = OdsBuiltIn;
  code optionalParser = "";
  code printer = "$_printer << $_storage";
  code hashProperty = "";
  code readFromMlirBytecode = OdsBuiltIn;
  code writeToMlirBytecode = OdsBuiltIn;
}

defvar readMlirBytecodeUsingConvertFromAttribute = OdsBuiltIn;
// The generator knows this encoding by its start.
defvar writeMlirBytecodeWithConvertToAttribute = "$_writer.writeAttribute(convertToAttribute($_storage));";

// Scalars

let optionalParser = OdsBuiltIn in {
  class IntProp<string storageTypeParam, string desc = "">
      : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>;
  class _cls_BoolProp : IntProp<"bool", "boolean">;
  class _cls_UnitProp : Property<"bool", "unit property"> { let defaultValue = "false"; }
  class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
    let convertFromStorage = "::llvm::StringRef{$_storage}";
    let assignToStorage = "$_storage = $_value.str()";
  }
}

def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : _cls_BoolProp;
def UnitProp : _cls_UnitProp;
def StringProp : _cls_StringProp;

// Wrappers

class OdsWrappedProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let predicate = p.predicate;
  let description = p.description;
  let defaultValue = p.defaultValue;
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let convertFromStorage = p.convertFromStorage;
  let assignToStorage = p.assignToStorage;
  let convertToAttribute = p.convertToAttribute;
  let convertFromAttribute = p.convertFromAttribute;
  let parser = p.parser;
  let optionalParser = p.optionalParser;
  let printer = p.printer;
  let writeToMlirBytecode = p.writeToMlirBytecode;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : OdsWrappedProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}

class ConfinedProp<Property p, Pred pred, string newSummary = ""> : OdsWrappedProp<p> {
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}

class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, prop.summary # " equal to " # val> {
  string value = val;
}

// Containers

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "list of " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  Property elementProperty = elem;
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                      OdsEach<"$_self", elem.interfaceType, elem.predicate>);
  let convertFromStorage = interfaceType # "{$_storage}";
  let optionalParser = OdsBuiltIn;
}

class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  Property elementProperty = p;
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self.has_value()">, OdsOn<"(*($_self))", p.predicate>]>);
  let optionalParser = OdsBuiltIn;
  // A value is written bare when its own parser can tell that it is absent, or else as `some<...>`.
  defvar bare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!empty(p.optionalParser)));
  let printer = !if(bare, "/* bare */ ", "$_printer << \"some<\"; ") # p.printer;
}

// Former names

class OdsRenamed : Deprecated<"write `Prop` in place of `Property`">;
def I32Property : IntProp<"int32_t">, OdsRenamed;
def I64Property : IntProp<"int64_t">, OdsRenamed;
def BoolProperty : _cls_BoolProp, OdsRenamed;
def UnitProperty : _cls_UnitProp, OdsRenamed;
def StringProperty : _cls_StringProp, OdsRenamed;
class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, OdsRenamed;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, OdsRenamed;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, OdsRenamed;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, OdsRenamed;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, OdsRenamed;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, OdsRenamed;

#endif
