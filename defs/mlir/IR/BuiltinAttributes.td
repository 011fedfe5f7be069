// Builtin attributes, for use as constraints and parameters.

#ifndef ODSGEN_BUILTIN_ATTRIBUTES
#define ODSGEN_BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

def Builtin_AffineMapAttr
    : Builtin_Attr<"AffineMap", "affine_map", [MemRefLayoutAttrInterface, OpAsmAttrInterface]> {
  let summary = "affine map";
  let parameters = (ins "AffineMap":$value);
}
def Builtin_ArrayAttr : Builtin_Attr<"Array", "array"> {
  let summary = "array";
  let parameters = (ins "::llvm::ArrayRef<Attribute>":$value);
}
def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char">;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array", [BlobAttrInterface]> {
  let summary = "dense array";
  let parameters = (ins "Type":$elementType, "int64_t":$size, Builtin_DenseArrayRawDataParameter:$rawData);
}
def Builtin_DenseIntOrFPElementsAttr
    : Builtin_Attr<"DenseIntOrFPElements", "dense_int_or_fp_elements", [ElementsAttrInterface]> {
  let summary = "dense numbers";
  let parameters = (ins AttributeSelfTypeParameter<"", "ShapedType">:$type,
      "ArrayRef<char>":$rawData);
}
def Builtin_DenseStringElementsAttr
    : Builtin_Attr<"DenseStringElements", "dense_string_elements", [ElementsAttrInterface]> {
  let summary = "dense strings";
  let parameters = (ins AttributeSelfTypeParameter<"", "ShapedType">:$type,
      "ArrayRef<StringRef>":$value);
}
def Builtin_DenseResourceElementsAttr
    : Builtin_Attr<"DenseResourceElements", "dense_resource_elements", [ElementsAttrInterface, BlobAttrInterface]> {
  let summary = "elements kept in a resource";
  let parameters = (ins AttributeSelfTypeParameter<"", "ShapedType">:$type,
      "DenseResourceElementsHandle":$rawHandle);
}
def Builtin_DictionaryAttr : Builtin_Attr<"Dictionary", "dictionary"> {
  let summary = "dictionary";
  let parameters = (ins "::llvm::ArrayRef<NamedAttribute>":$value);
}
def Builtin_FloatAttr : Builtin_Attr<"Float", "float", [TypedAttrInterface]> {
  let summary = "float";
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::Type">:$type,
      "::llvm::APFloat":$value);
}
def Builtin_IntegerAttr : Builtin_Attr<"Integer", "integer", [TypedAttrInterface]> {
  let summary = "integer";
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::Type">:$type,
      "::llvm::APInt":$value);
}
def Builtin_IntegerSetAttr : Builtin_Attr<"IntegerSet", "integer_set", [OpAsmAttrInterface]> {
  let summary = "integer set";
  let parameters = (ins "IntegerSet":$value);
}
def Builtin_OpaqueAttr : Builtin_Attr<"Opaque", "opaque", [TypedAttrInterface]> {
  let summary = "attribute of an unknown dialect";
  let parameters = (ins "StringAttr":$dialectNamespace, "::llvm::StringRef":$attrData,
      AttributeSelfTypeParameter<"", "::mlir::Type">:$type);
}
def Builtin_SparseElementsAttr
    : Builtin_Attr<"SparseElements", "sparse_elements", [ElementsAttrInterface]> {
  let summary = "sparse elements";
  let parameters = (ins AttributeSelfTypeParameter<"", "ShapedType">:$type,
      "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values);
}
def StridedLayoutAttr
    : Builtin_Attr<"StridedLayout", "strided_layout", [MemRefLayoutAttrInterface]> {
  let summary = "strided layout";
  let parameters = (ins "int64_t":$offset, "::llvm::ArrayRef<int64_t>":$strides);
}
def Builtin_StringAttr : Builtin_Attr<"String", "string", [TypedAttrInterface]> {
  let summary = "string";
  let parameters = (ins "::llvm::StringRef":$value, AttributeSelfTypeParameter<"",
      "::mlir::Type">:$type);
}
def Builtin_SymbolRefAttr : Builtin_Attr<"SymbolRef", "symbol_ref"> {
  let summary = "symbol reference";
  let parameters = (ins "StringAttr":$rootReference,
      "::llvm::ArrayRef<FlatSymbolRefAttr>":$nestedReferences);
}
def Builtin_TypeAttr : Builtin_Attr<"Type", "type"> {
  let summary = "type";
  let parameters = (ins "Type":$value);
}
def Builtin_UnitAttr : Builtin_Attr<"Unit", "unit"> {
  let summary = "unit";
}

#endif
