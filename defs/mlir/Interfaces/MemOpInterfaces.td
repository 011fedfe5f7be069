// Casts between memory spaces.

#ifndef ODSGEN_MEM_OP_INTERFACES
#define ODSGEN_MEM_OP_INTERFACES

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that such a cast can move past.";
  let methods = [
    InterfaceMethod<"", "::llvm::FailureOr<std::optional<::llvm::SmallVector<::mlir::Value>>>",
        "bubbleDownCasts", (ins "::mlir::OpBuilder &":$builder)>,
  ];
}

def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that changes the memory space.";
  let methods = [
    InterfaceMethod<"", "::mlir::TypedValue<::mlir::PtrLikeTypeInterface>", "getSourcePtr">,
    InterfaceMethod<"", "::mlir::TypedValue<::mlir::PtrLikeTypeInterface>", "getTargetPtr">,
    InterfaceMethod<"", "bool", "isValidMemorySpaceCast", (ins "::mlir::PtrLikeTypeInterface":$tgt,
        "::mlir::PtrLikeTypeInterface":$src)>,
    InterfaceMethod<"", "::mlir::MemorySpaceCastOpInterface", "cloneMemorySpaceCastOp",
        (ins "::mlir::OpBuilder &":$builder, "::mlir::PtrLikeTypeInterface":$tgt,
        "::mlir::TypedValue<::mlir::PtrLikeTypeInterface>":$src)>,
    InterfaceMethod<"", "bool", "isSourcePromotable">,
  ];
}

#endif
