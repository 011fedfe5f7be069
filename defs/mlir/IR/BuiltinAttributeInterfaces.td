// Interfaces of builtin attributes.

#ifndef ODSGEN_BUILTIN_ATTRIBUTE_INTERFACES
#define ODSGEN_BUILTIN_ATTRIBUTE_INTERFACES

include "mlir/IR/OpBase.td"

def TypedAttrInterface : AttrInterface<"TypedAttr"> {
  let cppNamespace = "::mlir";
  let description = "An attribute with a type.";
  let methods = [
    InterfaceMethod<"", "::mlir::Type", "getType">,
  ];
}

def BlobAttrInterface : AttrInterface<"BlobAttr"> {
  let cppNamespace = "::mlir";
  let description = "An attribute made of bytes.";
  let methods = [
    InterfaceMethod<"", "::llvm::ArrayRef<char>", "getData">,
  ];
}

def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]> {
  let cppNamespace = "::mlir";
  let description = "The contents of a vector or tensor.";
  let methods = [
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::detail::ElementsAttrIndexer>", "getValuesImpl",
        (ins "::mlir::TypeID":$elementID), "", OdsProvided>,
    InterfaceMethod<"", "bool", "isSplat", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::ShapedType", "getShapedType", (ins), "", OdsProvided>,
  ];
}

def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface"> {
  let cppNamespace = "::mlir";
  let description = "The layout of a memref.";
  let methods = [
    InterfaceMethod<"", "::mlir::AffineMap", "getAffineMap">,
    InterfaceMethod<"", "bool", "isIdentity", (ins), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyLayout",
        (ins "::llvm::ArrayRef<int64_t>":$shape,
        "::llvm::function_ref<::mlir::InFlightDiagnostic()>":$emitError), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "getStridesAndOffset",
        (ins "::llvm::ArrayRef<int64_t>":$shape, "::llvm::SmallVectorImpl<int64_t>&":$strides,
        "int64_t&":$offset), "", OdsProvided>,
  ];
}

#endif
