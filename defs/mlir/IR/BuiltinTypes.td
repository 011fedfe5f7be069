// Builtin types, for use as constraints and parameters.

#ifndef ODSGEN_BUILTIN_TYPES
#define ODSGEN_BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}

def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

class Builtin_FloatType<string name, string spelling>
    : Builtin_Type<name, spelling, [FloatTypeInterface]> {
  let summary = spelling;
}
class Builtin_CachedFloatType<string name, string spelling> : Builtin_FloatType<name, spelling>;
def Builtin_BFloat16 : Builtin_FloatType<"BFloat16", "bf16">;
def Builtin_FloatTF32 : Builtin_FloatType<"FloatTF32", "tf32">;
foreach format = ["16", "32", "64", "80", "128"] # OdsSmallFloats in
  def Builtin_Float # format : Builtin_FloatType<"Float" # format, "f" # format>;

def Builtin_Complex : Builtin_Type<"Complex", "complex"> {
  let summary = "complex";
  let parameters = (ins "Type":$elementType);
}
class Builtin_FunctionLike<string name, string spelling> : Builtin_Type<name, spelling> {
  let summary = spelling # " type";
  let parameters = (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results);
}
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;
def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]> {
  let summary = "index";
}
def Builtin_Integer : Builtin_Type<"Integer", "integer", [VectorElementTypeInterface]> {
  let summary = "integer";
  let parameters = (ins "unsigned":$width, "SignednessSemantics":$signedness);
}
def Builtin_MemRef
    : Builtin_Type<"MemRef", "memref", [PtrLikeTypeInterface, ShapedTypeInterface]> {
  let summary = "memref";
  let parameters = (ins "::llvm::ArrayRef<int64_t>":$shape, "Type":$elementType,
      "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace);
}
def Builtin_None : Builtin_Type<"None", "none"> {
  let summary = "none";
}
def Builtin_Opaque : Builtin_Type<"Opaque", "opaque"> {
  let summary = "type of an unknown dialect";
  let parameters = (ins "StringAttr":$dialectNamespace, "::llvm::StringRef":$typeData);
}
def Builtin_RankedTensor
    : Builtin_Type<"RankedTensor", "tensor", [ShapedTypeInterface, ValueSemantics]> {
  let summary = "ranked tensor";
  let parameters = (ins "::llvm::ArrayRef<int64_t>":$shape, "Type":$elementType,
      "Attribute":$encoding);
}
def Builtin_Tuple : Builtin_Type<"Tuple", "tuple"> {
  let summary = "tuple";
  let parameters = (ins "ArrayRef<Type>":$types);
}
def Builtin_UnrankedMemRef
    : Builtin_Type<"UnrankedMemRef", "unranked_memref", [PtrLikeTypeInterface, ShapedTypeInterface]> {
  let summary = "unranked memref";
  let parameters = (ins "Type":$elementType, "Attribute":$memorySpace);
}
def Builtin_UnrankedTensor
    : Builtin_Type<"UnrankedTensor", "unranked_tensor", [ShapedTypeInterface, ValueSemantics]> {
  let summary = "unranked tensor";
  let parameters = (ins "Type":$elementType);
}
def Builtin_Vector : Builtin_Type<"Vector", "vector", [ShapedTypeInterface, ValueSemantics]> {
  let summary = "vector";
  let parameters = (ins "::llvm::ArrayRef<int64_t>":$shape, "::mlir::Type":$elementType,
      "::llvm::ArrayRef<bool>":$scalableDims);
}
def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

#endif
