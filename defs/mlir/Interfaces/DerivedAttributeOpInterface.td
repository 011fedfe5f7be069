// Computed attributes.

#ifndef ODSGEN_DERIVED_ATTRIBUTE_OP_INTERFACE
#define ODSGEN_DERIVED_ATTRIBUTE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with attributes computed on demand.";
  let methods = [
    StaticInterfaceMethod<"", "bool", "isDerivedAttribute", (ins "::mlir::StringRef":$name)>,
    InterfaceMethod<"", "::mlir::DictionaryAttr", "materializeDerivedAttributes">,
  ];
}

#endif
