// Integer range analysis.

#ifndef ODSGEN_INFER_INT_RANGE_INTERFACE
#define ODSGEN_INFER_INT_RANGE_INTERFACE

include "mlir/IR/OpBase.td"

def InferIntRangeInterface : OpInterface<"InferIntRangeInterface"> {
  let cppNamespace = "::mlir";
  let description = "Bounds integer results.";
  let methods = [
    InterfaceMethod<"", "void", "inferResultRanges",
        (ins "::llvm::ArrayRef<::mlir::ConstantIntRanges>":$argRanges,
        "::mlir::SetIntRangeFn":$setResultRanges), "", OdsProvided>,
    InterfaceMethod<"", "void", "inferResultRangesFromOptional",
        (ins "::llvm::ArrayRef<::mlir::IntegerValueRange>":$argRanges,
        "::mlir::SetIntLatticeFn":$setResultRanges), "", OdsProvided>,
  ];
}

#endif
