// Checks at run time.

#ifndef ODSGEN_RUNTIME_VERIFIABLE_OP_INTERFACE
#define ODSGEN_RUNTIME_VERIFIABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Builds IR that checks the op's preconditions.";
  let methods = [
    InterfaceMethod<"", "void", "generateRuntimeVerification", (ins "::mlir::OpBuilder &":$builder,
        "::mlir::Location":$loc,
        "function_ref<std::string(Operation *, StringRef)>":$generateErrorMessage)>,
  ];
}

#endif
