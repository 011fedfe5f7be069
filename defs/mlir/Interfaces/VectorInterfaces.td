// Ops on vectors.

#ifndef ODSGEN_VECTOR_INTERFACES
#define ODSGEN_VECTOR_INTERFACES

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can be split over smaller vectors.";
  let methods = [
    InterfaceMethod<"", "::std::optional<::llvm::SmallVector<int64_t, 4>>", "getShapeForUnroll",
        (ins), "", OdsProvided>,
  ];
}

def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that moves a vector to or from a shaped value.";
  let methods = [
    InterfaceMethod<"", "::mlir::StringRef", "getInBoundsAttrName">,
    InterfaceMethod<"", "::mlir::StringRef", "getPermutationMapAttrName">,
    InterfaceMethod<"", "::mlir::ArrayAttr", "getInBounds">,
    InterfaceMethod<"", "::mlir::Value", "getBase">,
    InterfaceMethod<"", "::mlir::Value", "getVector">,
    InterfaceMethod<"", "::mlir::VectorType", "getVectorType">,
    InterfaceMethod<"", "::mlir::OperandRange", "getIndices">,
    InterfaceMethod<"", "::mlir::AffineMap", "getPermutationMap">,
    InterfaceMethod<"", "Value", "getMask">,
  ];
}

#endif
