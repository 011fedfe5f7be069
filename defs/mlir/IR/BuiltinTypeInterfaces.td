// Interfaces of builtin types.

#ifndef ODSGEN_BUILTIN_TYPE_INTERFACES
#define ODSGEN_BUILTIN_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "A type that a vector may hold.";
}

def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]> {
  let cppNamespace = "::mlir";
  let description = "A floating-point format.";
  let methods = [
    InterfaceMethod<"", "const ::llvm::fltSemantics &", "getFloatSemantics">,
    InterfaceMethod<"", "::mlir::FloatType", "scaleElementBitwidth", (ins "unsigned":$scale),
        "", OdsProvided>,
  ];
}

def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "A type that a memref may hold.";
}

def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "A type that points to memory.";
  let methods = [
    InterfaceMethod<"", "::mlir::Attribute", "getMemorySpace">,
    InterfaceMethod<"", "::mlir::Type", "getElementType">,
    InterfaceMethod<"", "bool", "hasPtrMetadata">,
    InterfaceMethod<"", "::llvm::FailureOr<::mlir::PtrLikeTypeInterface>", "clonePtrWith",
        (ins "::mlir::Attribute":$memorySpace, "::std::optional<::mlir::Type>":$elementType)>,
  ];
}

def ShapedTypeInterface : TypeInterface<"ShapedType"> {
  let cppNamespace = "::mlir";
  let description = "A type with a shape and an element type.";
  let methods = [
    InterfaceMethod<"", "::mlir::ShapedType", "cloneWith",
        (ins "::std::optional<::llvm::ArrayRef<int64_t>>":$shape, "::mlir::Type":$elementType)>,
    InterfaceMethod<"", "::mlir::Type", "getElementType">,
    InterfaceMethod<"", "bool", "hasRank">,
    InterfaceMethod<"", "::llvm::ArrayRef<int64_t>", "getShape">,
  ];
}

#endif
