// Names of builtin types and attributes, for other dialects' encodings to refer to.

#ifndef ODSGEN_BUILTIN_DIALECT_BYTECODE
#define ODSGEN_BUILTIN_DIALECT_BYTECODE

include "mlir/IR/BytecodeBase.td"

foreach name = ["ArrayAttr", "DenseArrayAttr", "DenseElementsAttr", "DenseIntElementsAttr",
                "DictionaryAttr", "FlatSymbolRefAttr", "FloatAttr", "IntegerAttr", "LocationAttr",
                "StringAttr", "SymbolRefAttr", "TypeAttr", "UnitAttr"] in
  def !strconcat(name, "") : AttributeKind { let cType = name; }

foreach kind = ["Complex", "Function", "Index", "Integer", "MemRef", "None", "RankedTensor",
                "Shaped", "Tuple", "Vector"] in
  def kind # "Type" : TypeKind { let cType = kind # "Type"; }

def Location : WithType<"Location", Attribute>;
def String : WithType<"StringRef", OdsReadBy<"readString">>;

#endif
