// Tiling.

#ifndef ODSGEN_TILING_INTERFACE
#define ODSGEN_TILING_INTERFACE

include "mlir/IR/OpBase.td"

def TilingInterface : OpInterface<"TilingInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that can be computed tile by tile.";
  let methods = [
    InterfaceMethod<"", "::mlir::SmallVector<::mlir::utils::IteratorType>", "getLoopIteratorTypes",
        (ins), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::SmallVector<::mlir::Range>", "getIterationDomain",
        (ins "::mlir::OpBuilder &":$b), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::TilingResult>", "getTiledImplementation",
        (ins "::mlir::OpBuilder &":$b, "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "getResultTilePosition",
        (ins "::mlir::OpBuilder &":$b, "unsigned":$resultNumber,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes,
        "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultOffsets,
        "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultSizes), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::TilingResult>", "generateResultTileValue",
        (ins "::mlir::OpBuilder &":$b, "unsigned":$resultNumber,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::TilingResult>",
        "getTiledImplementationFromOperandTiles", (ins "::mlir::OpBuilder &":$b,
        "::mlir::ArrayRef<unsigned>":$operandNumbers,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allOffsets,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allSizes), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "getIterationDomainTileFromOperandTiles",
        (ins "::mlir::OpBuilder &":$b, "::mlir::ArrayRef<unsigned>":$operandNumbers,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allOffsets,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allSizes,
        "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainOffsets,
        "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainSizes), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "getIterationDomainTileFromResultTile",
        (ins "::mlir::OpBuilder &":$b, "unsigned":$resultNumber,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes,
        "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainOffsets,
        "::mlir::SmallVectorImpl<::mlir::OpFoldResult> &":$iterDomainSizes), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "generateScalarImplementation",
        (ins "::mlir::OpBuilder &":$b, "::mlir::Location":$loc, "::mlir::ValueRange":$ivs),
        "", OdsProvided>,
    InterfaceMethod<"", "bool", "isOpFusableWithConsumerSlice", (ins "unsigned":$resultNumber,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isOpFusableWithProducerSlices",
        (ins "::mlir::ArrayRef<unsigned>":$operandNumbers,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allOffsets,
        "::mlir::ArrayRef<::mlir::SmallVector<::mlir::OpFoldResult>>":$allSizes), "", OdsProvided>,
  ];
}

def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]> {
  let cppNamespace = "::mlir";
  let description = "A reduction that can be computed in parts.";
  let methods = [
    InterfaceMethod<"", "::mlir::FailureOr<SmallVector<Value>>",
        "generateInitialTensorForPartialReduction", (ins "::mlir::OpBuilder &":$b, "Location":$loc,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$tileSizes,
        "const ::mlir::SetVector<unsigned> &":$reductionDims), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<TilingResult>", "tileToPartialReduction",
        (ins "::mlir::OpBuilder &":$b, "Location":$loc,
        "::mlir::ReductionTilingStrategy":$tilingStrategy, "ValueRange":$init,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes,
        "const ::llvm::SetVector<unsigned> &":$reductionDims,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$splitReductionIvs), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::FailureOr<MergeResult>", "mergeReductions",
        (ins "::mlir::OpBuilder &":$b, "Location":$loc, "ValueRange":$partialReduce,
        "const ::mlir::SetVector<unsigned> &":$reductionDims), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "getPartialResultTilePosition",
        (ins "::mlir::OpBuilder &":$b, "unsigned":$resultNumber,
        "ReductionTilingStrategy":$tilingStrategy,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$offsets,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$sizes,
        "const ::mlir::SetVector<unsigned> &":$reductionDims,
        "::mlir::ArrayRef<::mlir::OpFoldResult>":$splitReductionIvs,
        "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultOffsets,
        "::mlir::SmallVector<::mlir::OpFoldResult> &":$resultSizes), "", OdsProvided>,
  ];
}

#endif
