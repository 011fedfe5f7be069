// Views of buffers.

#ifndef ODSGEN_VIEW_LIKE_INTERFACE
#define ODSGEN_VIEW_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op whose result aliases an operand.";
  let methods = [
    InterfaceMethod<"", "::mlir::Value", "getViewSource">,
    InterfaceMethod<"", "::mlir::Value", "getViewDest", (ins), "", OdsProvided>,
  ];
}

def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with offsets, sizes and strides, each static or dynamic.";
  let methods = [
    StaticInterfaceMethod<"", "unsigned", "getOffsetSizeAndStrideStartOperandIndex">,
    InterfaceMethod<"", "std::array<unsigned, 3>", "getArrayAttrMaxRanks">,
    InterfaceMethod<"", "::mlir::OperandRange", "getOffsets", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::OperandRange", "getSizes", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::OperandRange", "getStrides", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::ArrayRef<int64_t>", "getStaticOffsets", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::ArrayRef<int64_t>", "getStaticSizes", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::ArrayRef<int64_t>", "getStaticStrides", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedOffsets", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedSizes", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::OpFoldResult>", "getMixedStrides", (ins),
        "", OdsProvided>,
    InterfaceMethod<"", "bool", "isDynamicOffset", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isDynamicSize", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isDynamicStride", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "int64_t", "getStaticOffset", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "int64_t", "getStaticSize", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "int64_t", "getStaticStride", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "unsigned", "getIndexOfDynamicOffset", (ins "unsigned":$idx),
        "", OdsProvided>,
    InterfaceMethod<"", "unsigned", "getIndexOfDynamicSize", (ins "unsigned":$idx),
        "", OdsProvided>,
    InterfaceMethod<"", "unsigned", "getIndexOfDynamicStride", (ins "unsigned":$idx),
        "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Value", "getDynamicOffset", (ins "unsigned":$idx),
        "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Value", "getDynamicSize", (ins "unsigned":$idx), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::Value", "getDynamicStride", (ins "unsigned":$idx),
        "", OdsProvided>,
    InterfaceMethod<"", "bool", "isSameAs", (ins "::mlir::OffsetSizeAndStrideOpInterface":$other,
        "::llvm::function_ref<bool(::mlir::OpFoldResult, ::mlir::OpFoldResult)>":$cmp),
        "", OdsProvided>,
    InterfaceMethod<"", "bool", "hasUnitStride", (ins), "", OdsProvided>,
    InterfaceMethod<"", "bool", "hasZeroOffset", (ins), "", OdsProvided>,
  ];
}

def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif
