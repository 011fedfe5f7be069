// Loops.

#ifndef ODSGEN_LOOP_LIKE_INTERFACE
#define ODSGEN_LOOP_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that repeats its regions.";
  let methods = [
    InterfaceMethod<"", "bool", "isDefinedOutsideOfLoop", (ins "::mlir::Value":$value),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::Region *>", "getLoopRegions">,
    InterfaceMethod<"", "void", "moveOutOfLoop", (ins "::mlir::Operation *":$op), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "promoteIfSingleIteration",
        (ins "::mlir::RewriterBase &":$rewriter), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::SmallVector<::mlir::Value>>",
        "getLoopInductionVars", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>",
        "getLoopLowerBounds", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>",
        "getLoopSteps", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::SmallVector<::mlir::OpFoldResult>>",
        "getLoopUpperBounds", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::MutableArrayRef<::mlir::OpOperand>", "getInitsMutable", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Block::BlockArgListType", "getRegionIterArgs", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::MutableArrayRef<::mlir::OpOperand>>",
        "getYieldedValuesMutable", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::mlir::ResultRange>", "getLoopResults", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::LoopLikeOpInterface>",
        "replaceWithAdditionalYields", (ins "::mlir::RewriterBase &":$rewriter,
        "::mlir::ValueRange":$newInitOperands, "bool":$replaceInitOperandUsesInLoop,
        "const ::mlir::NewYieldValuesFn &":$newYieldValuesFn), "", OdsProvided>,
    InterfaceMethod<"", "::std::optional<::llvm::APInt>", "getStaticTripCount", (ins),
        "", OdsProvided>,
  ];
}

def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
