// Parts of tensors.

#ifndef ODSGEN_SUBSET_OP_INTERFACE
#define ODSGEN_SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

def SubsetOpInterface : OpInterface<"SubsetOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that works on a part.";
  let methods = [
    InterfaceMethod<"", "bool", "operatesOnEquivalentSubset",
        (ins "::mlir::SubsetOpInterface":$candidate,
        "::llvm::function_ref<bool(Value, Value)>":$equivalenceFn), "", OdsProvided>,
    InterfaceMethod<"", "bool", "operatesOnDisjointSubset",
        (ins "::mlir::SubsetOpInterface":$candidate,
        "::llvm::function_ref<bool(Value, Value)>":$equivalenceFn), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::HyperrectangularSlice>",
        "getAccessedHyperrectangularSlice", (ins), "", OdsProvided>,
  ];
}

def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "An op that reads a part.";
  let methods = [
    InterfaceMethod<"", "::mlir::OpOperand &", "getSourceOperand">,
  ];
}

def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]> {
  let cppNamespace = "::mlir";
  let description = "An op that replaces a part.";
  let methods = [
    InterfaceMethod<"", "::mlir::OpOperand &", "getSourceOperand">,
    InterfaceMethod<"", "::mlir::OpOperand &", "getDestinationOperand", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::OpResult", "getUpdatedDestination", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isEquivalentSubset", (ins "::mlir::Value":$candidate,
        "::llvm::function_ref<bool(Value, Value)>":$equivalenceFn), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Value", "buildSubsetExtraction",
        (ins "::mlir::OpBuilder &":$builder, "Location":$loc)>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::Value>",
        "getValuesNeededToBuildSubsetExtraction">,
  ];
}

#endif
