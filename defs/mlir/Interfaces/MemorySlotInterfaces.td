// Turning memory into values, and splitting aggregates.

#ifndef ODSGEN_MEMORY_SLOT_INTERFACES
#define ODSGEN_MEMORY_SLOT_INTERFACES

include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Allocates slots that may become values.";
  let methods = [
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::MemorySlot>", "getPromotableSlots">,
    InterfaceMethod<"", "::mlir::Value", "getDefaultValue", (ins "const ::mlir::MemorySlot &":$slot,
        "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<"", "void", "handleBlockArgument", (ins "const ::mlir::MemorySlot &":$slot,
        "::mlir::BlockArgument":$argument, "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<"", "::std::optional<::mlir::PromotableAllocationOpInterface>",
        "handlePromotionComplete", (ins "const ::mlir::MemorySlot &":$slot,
        "::mlir::Value":$defaultValue, "::mlir::OpBuilder &":$builder)>,
  ];
}

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Loads from or stores to such a slot.";
  let methods = [
    InterfaceMethod<"", "bool", "loadsFrom", (ins "const ::mlir::MemorySlot &":$slot)>,
    InterfaceMethod<"", "bool", "storesTo", (ins "const ::mlir::MemorySlot &":$slot)>,
    InterfaceMethod<"", "::mlir::Value", "getStored", (ins "const ::mlir::MemorySlot &":$slot,
        "::mlir::OpBuilder &":$builder, "::mlir::Value":$reachingDef,
        "const ::mlir::DataLayout &":$dataLayout)>,
    InterfaceMethod<"", "bool", "canUsesBeRemoved", (ins "const ::mlir::MemorySlot &":$slot,
        "const ::llvm::SmallPtrSetImpl<::mlir::OpOperand *> &":$blockingUses,
        "::llvm::SmallVectorImpl<::mlir::OpOperand *> &":$newBlockingUses,
        "const ::mlir::DataLayout &":$datalayout)>,
    InterfaceMethod<"", "::mlir::DeletionKind", "removeBlockingUses",
        (ins "const ::mlir::MemorySlot &":$slot,
        "const ::llvm::SmallPtrSetImpl<mlir::OpOperand *> &":$blockingUses,
        "::mlir::OpBuilder &":$builder, "::mlir::Value":$reachingDefinition,
        "const ::mlir::DataLayout &":$dataLayout)>,
  ];
}

def PromotableOpInterface : OpInterface<"PromotableOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Can stop using such a slot.";
  let methods = [
    InterfaceMethod<"", "bool", "canUsesBeRemoved",
        (ins "const ::llvm::SmallPtrSetImpl<::mlir::OpOperand *> &":$blockingUses,
        "::llvm::SmallVectorImpl<::mlir::OpOperand *> &":$newBlockingUses,
        "const ::mlir::DataLayout &":$datalayout)>,
    InterfaceMethod<"", "::mlir::DeletionKind", "removeBlockingUses",
        (ins "const ::llvm::SmallPtrSetImpl<mlir::OpOperand *> &":$blockingUses,
        "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<"", "bool", "requiresReplacedValues", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "visitReplacedValues",
        (ins "::llvm::ArrayRef<std::pair<::mlir::Operation*, ::mlir::Value>>":$mutatedDefs,
        "::mlir::OpBuilder &":$builder), "", OdsProvided>,
  ];
}

def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Allocates slots that may be split.";
  let methods = [
    InterfaceMethod<"", "::llvm::SmallVector<::mlir::DestructurableMemorySlot>",
        "getDestructurableSlots">,
    InterfaceMethod<"", "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot>", "destructure",
        (ins "const ::mlir::DestructurableMemorySlot &":$slot,
        "const ::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices,
        "::mlir::OpBuilder &":$builder,
        "::mlir::SmallVectorImpl<::mlir::DestructurableAllocationOpInterface> &":$newAllocators)>,
    InterfaceMethod<"", "::std::optional<::mlir::DestructurableAllocationOpInterface>",
        "handleDestructuringComplete", (ins "const ::mlir::DestructurableMemorySlot &":$slot,
        "::mlir::OpBuilder &":$builder)>,
  ];
}

def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Stays within a slot.";
  let methods = [
    InterfaceMethod<"", "::llvm::LogicalResult", "ensureOnlySafeAccesses",
        (ins "const ::mlir::MemorySlot &":$slot,
        "::mlir::SmallVectorImpl<::mlir::MemorySlot> &":$mustBeSafelyUsed,
        "const ::mlir::DataLayout &":$dataLayout)>,
  ];
}

def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Reaches a part of a slot.";
  let methods = [
    InterfaceMethod<"", "bool", "canRewire", (ins "const ::mlir::DestructurableMemorySlot &":$slot,
        "::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices,
        "::mlir::SmallVectorImpl<::mlir::MemorySlot> &":$mustBeSafelyUsed,
        "const ::mlir::DataLayout &":$dataLayout)>,
    InterfaceMethod<"", "::mlir::DeletionKind", "rewire",
        (ins "const ::mlir::DestructurableMemorySlot &":$slot,
        "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot> &":$subslots,
        "::mlir::OpBuilder &":$builder, "const ::mlir::DataLayout &":$dataLayout)>,
  ];
}

def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "A type made of parts.";
  let methods = [
    InterfaceMethod<"", "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::Type>>",
        "getSubelementIndexMap">,
    InterfaceMethod<"", "::mlir::Type", "getTypeAtIndex", (ins "::mlir::Attribute":$index)>,
  ];
}

#endif
