// Symbols and their uses.

#ifndef ODSGEN_SYMBOL_INTERFACES
#define ODSGEN_SYMBOL_INTERFACES

include "mlir/IR/OpBase.td"

def Symbol : OpInterface<"SymbolOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that others refer to by name.";
  let methods = [
    InterfaceMethod<"", "::mlir::StringAttr", "getNameAttr", (ins), OdsProvided>,
    InterfaceMethod<"", "void", "setName", (ins "::mlir::StringAttr":$name), "", OdsProvided>,
    InterfaceMethod<"", "mlir::SymbolTable::Visibility", "getVisibility", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isNested", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isPrivate", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isPublic", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "setVisibility", (ins "mlir::SymbolTable::Visibility":$vis),
        "", OdsProvided>,
    InterfaceMethod<"", "void", "setNested", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "setPrivate", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "setPublic", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::mlir::SymbolTable::UseRange>", "getSymbolUses",
        (ins "::mlir::Operation *":$from), "", OdsProvided>,
    InterfaceMethod<"", "bool", "symbolKnownUseEmpty", (ins "::mlir::Operation *":$from),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "replaceAllSymbolUses",
        (ins "::mlir::StringAttr":$newSymbol, "::mlir::Operation *":$from), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isOptionalSymbol", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "canDiscardOnUseEmpty", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isDeclaration", (ins), "", OdsProvided>,
  ];
}

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that checks the symbols it names.";
  let methods = [
    InterfaceMethod<"", "::llvm::LogicalResult", "verifySymbolUses",
        (ins "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface"> {
  let cppNamespace = "::mlir";
  let description = "An attribute that checks the symbols it names.";
  let methods = [
    InterfaceMethod<"", "::llvm::LogicalResult", "verifySymbolUses", (ins "::mlir::Operation *":$op,
        "::mlir::SymbolTableCollection &":$symbolTable)>,
  ];
}

def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
