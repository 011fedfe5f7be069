// Functions.

#ifndef ODSGEN_FUNCTION_INTERFACES
#define ODSGEN_FUNCTION_INTERFACES

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "A symbol with a signature and, unless external, a body.";
  let methods = [
    InterfaceMethod<"", "::mlir::Type", "getFunctionType">,
    InterfaceMethod<"", "void", "setFunctionTypeAttr", (ins "::mlir::TypeAttr":$type)>,
    InterfaceMethod<"", "::mlir::Type", "cloneTypeWith", (ins "::mlir::TypeRange":$inputs,
        "::mlir::TypeRange":$results), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyBody", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyType", (ins), "", OdsProvided>,
  ];
}

#endif
