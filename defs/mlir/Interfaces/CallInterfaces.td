// Calls and what they call.

#ifndef ODSGEN_CALL_INTERFACES
#define ODSGEN_CALL_INTERFACES

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with attributes for each argument and result.";
  let methods = [
    InterfaceMethod<"", "::mlir::ArrayAttr", "getArgAttrsAttr">,
    InterfaceMethod<"", "::mlir::ArrayAttr", "getResAttrsAttr">,
    InterfaceMethod<"", "void", "setArgAttrsAttr", (ins "::mlir::ArrayAttr":$attrs)>,
    InterfaceMethod<"", "void", "setResAttrsAttr", (ins "::mlir::ArrayAttr":$attrs)>,
    InterfaceMethod<"", "::mlir::Attribute", "removeArgAttrsAttr">,
    InterfaceMethod<"", "::mlir::Attribute", "removeResAttrsAttr">,
  ];
}

def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "An op that calls.";
  let methods = [
    InterfaceMethod<"", "::mlir::CallInterfaceCallable", "getCallableForCallee">,
    InterfaceMethod<"", "void", "setCalleeFromCallable",
        (ins "::mlir::CallInterfaceCallable":$callee)>,
    InterfaceMethod<"", "::mlir::Operation::operand_range", "getArgOperands">,
    InterfaceMethod<"", "::mlir::MutableOperandRange", "getArgOperandsMutable">,
    InterfaceMethod<"", "::mlir::Operation *", "resolveCallableInTable",
        (ins "::mlir::SymbolTableCollection *":$symbolTable), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Operation *", "resolveCallable", (ins), "", OdsProvided>,
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "An op that can be called.";
  let methods = [
    InterfaceMethod<"", "::mlir::Region *", "getCallableRegion">,
    InterfaceMethod<"", "::llvm::ArrayRef<::mlir::Type>", "getArgumentTypes">,
    InterfaceMethod<"", "::llvm::ArrayRef<::mlir::Type>", "getResultTypes">,
  ];
}

#endif
