// Encodings of tensor types.

#ifndef ODSGEN_TENSOR_ENCODING
#define ODSGEN_TENSOR_ENCODING

include "mlir/IR/OpBase.td"

def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding"> {
  let cppNamespace = "::mlir";
  let description = "An encoding that checks the tensor type it is on.";
  let methods = [
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyEncoding",
        (ins "::mlir::ArrayRef<int64_t>":$shape, "::mlir::Type":$elementType,
        "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError)>,
  ];
}

#endif
