// Names in printed IR.

#ifndef ODSGEN_OP_ASM_INTERFACE
#define ODSGEN_OP_ASM_INTERFACE

include "mlir/IR/OpBase.td"

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Names values and blocks, and sets the default dialect.";
  let methods = [
    InterfaceMethod<"", "void", "getAsmResultNames", (ins "::mlir::OpAsmSetValueNameFn":$setNameFn),
        "", OdsProvided>,
    InterfaceMethod<"", "void", "getAsmBlockArgumentNames", (ins "::mlir::Region&":$region,
        "::mlir::OpAsmSetValueNameFn":$setNameFn), "", OdsProvided>,
    InterfaceMethod<"", "void", "getAsmBlockNames", (ins "::mlir::OpAsmSetBlockNameFn":$setNameFn),
        "", OdsProvided>,
    StaticInterfaceMethod<"", "::llvm::StringRef", "getDefaultDialect", (ins), "", OdsProvided>,
  ];
}

def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "Suggests names and aliases for a type.";
  let methods = [
    InterfaceMethod<"", "void", "getAsmName", (ins "::mlir::OpAsmSetNameFn":$setNameFn),
        "", OdsProvided>,
    InterfaceMethod<"", "::mlir::OpAsmAliasResult", "getAlias", (ins "::llvm::raw_ostream&":$os),
        "", OdsProvided>,
  ];
}

def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface"> {
  let cppNamespace = "::mlir";
  let description = "Suggests an alias for an attribute.";
  let methods = [
    InterfaceMethod<"", "::mlir::OpAsmAliasResult", "getAlias", (ins "::llvm::raw_ostream&":$os),
        "", OdsProvided>,
  ];
}

class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc>;

#endif
