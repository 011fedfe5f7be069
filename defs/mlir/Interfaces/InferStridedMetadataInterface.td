// Stride analysis.

#ifndef ODSGEN_INFER_STRIDED_METADATA_INTERFACE
#define ODSGEN_INFER_STRIDED_METADATA_INTERFACE

include "mlir/IR/OpBase.td"

def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Bounds the offsets, sizes and strides of results.";
  let methods = [
    InterfaceMethod<"", "void", "inferStridedMetadataRanges",
        (ins "::llvm::ArrayRef<::mlir::StridedMetadataRange>":$operands,
        "::mlir::GetIntRangeFn":$getIntRange, "::mlir::SetStridedMetadataRangeFn":$setMetadata,
        "int32_t":$indexBitwidth)>,
  ];
}

#endif
