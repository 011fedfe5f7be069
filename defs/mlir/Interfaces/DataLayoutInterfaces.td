// Sizes, alignments and descriptions of targets.

#ifndef ODSGEN_DATA_LAYOUT_INTERFACES
#define ODSGEN_DATA_LAYOUT_INTERFACES

include "mlir/IR/OpBase.td"

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface"> {
  let cppNamespace = "::mlir";
  let description = "Looks up a key.";
  let methods = [
    InterfaceMethod<"", "::mlir::FailureOr<::mlir::Attribute>", "query",
        (ins "::mlir::DataLayoutEntryKey":$key)>,
  ];
}

def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface"> {
  let cppNamespace = "::mlir";
  let description = "A key with its value.";
  let methods = [
    InterfaceMethod<"", "::mlir::DataLayoutEntryKey", "getKey">,
    InterfaceMethod<"", "::mlir::Attribute", "getValue">,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyEntry", (ins "::mlir::Location":$loc),
        "", OdsProvided>,
  ];
}

def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]> {
  let cppNamespace = "::mlir";
  let description = "A set of layout entries.";
  let methods = [
    InterfaceMethod<"", "::mlir::DataLayoutSpecInterface", "combineWith",
        (ins "::llvm::ArrayRef<::mlir::DataLayoutSpecInterface>":$specs)>,
    InterfaceMethod<"", "::mlir::DataLayoutEntryListRef", "getEntries">,
    InterfaceMethod<"", "::mlir::StringAttr", "getEndiannessIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getDefaultMemorySpaceIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getAllocaMemorySpaceIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getProgramMemorySpaceIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getGlobalMemorySpaceIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getManglingModeIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getStackAlignmentIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getFunctionPointerAlignmentIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::StringAttr", "getLegalIntWidthsIdentifier",
        (ins "::mlir::MLIRContext *":$context)>,
    InterfaceMethod<"", "::mlir::DataLayoutEntryList", "getSpecForType",
        (ins "::mlir::TypeID":$type), "", OdsProvided>,
    InterfaceMethod<"", "::mlir::DataLayoutEntryInterface", "getSpecForIdentifier",
        (ins "::mlir::StringAttr":$identifier), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifySpec", (ins "::mlir::Location":$loc),
        "", OdsProvided>,
  ];
}

def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]> {
  let cppNamespace = "::mlir";
  let description = "Describes a device.";
  let methods = [
    InterfaceMethod<"", "::mlir::DataLayoutEntryListRef", "getEntries">,
    InterfaceMethod<"", "::mlir::DataLayoutEntryInterface", "getSpecForIdentifier",
        (ins "::mlir::StringAttr":$identifier), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyEntry", (ins "::mlir::Location":$loc),
        "", OdsProvided>,
  ];
}

def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]> {
  let cppNamespace = "::mlir";
  let description = "Describes a set of devices.";
  let methods = [
    InterfaceMethod<"", "::llvm::ArrayRef<DataLayoutEntryInterface>", "getEntries">,
    InterfaceMethod<"", "std::optional<::mlir::TargetDeviceSpecInterface>",
        "getDeviceSpecForDeviceID", (ins "StringAttr":$deviceID)>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifySpec", (ins "::mlir::Location":$loc),
        "", OdsProvided>,
  ];
}

def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that sets the layout inside it.";
  let dependentTraits = [IsolatedFromAbove];
  // Only a dialect's C++ can judge its layout entries, so `odsgen check` lists this as left out.
  let verify = "return ::mlir::detail::verifyDataLayoutOp($_op);";
  let methods = [
    InterfaceMethod<"", "::mlir::DataLayoutSpecInterface", "getDataLayoutSpec">,
    InterfaceMethod<"", "::mlir::TargetSystemSpecInterface", "getTargetSystemSpec">,
    StaticInterfaceMethod<"", "::llvm::TypeSize", "getTypeSize", (ins "::mlir::Type":$type,
        "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    StaticInterfaceMethod<"", "::llvm::TypeSize", "getTypeSizeInBits", (ins "::mlir::Type":$type,
        "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    StaticInterfaceMethod<"", "uint64_t", "getTypeABIAlignment", (ins "::mlir::Type":$type,
        "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    StaticInterfaceMethod<"", "uint64_t", "getTypePreferredAlignment", (ins "::mlir::Type":$type,
        "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    StaticInterfaceMethod<"", "std::optional<uint64_t>", "getIndexBitwidth",
        (ins "::mlir::Type":$type, "const ::mlir::DataLayout &":$dataLayout,
        "::mlir::DataLayoutEntryListRef":$params), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getEndianness",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getDefaultMemorySpace",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getAllocaMemorySpace",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getManglingMode",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getProgramMemorySpace",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "::mlir::Attribute", "getGlobalMemorySpace",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "uint64_t", "getStackAlignment",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "Attribute", "getFunctionPointerAlignment",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "Attribute", "getLegalIntWidths",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
    StaticInterfaceMethod<"", "std::optional<Attribute>", "getDevicePropertyValue",
        (ins "::mlir::DataLayoutEntryInterface":$entry), "", OdsProvided>,
  ];
}

def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface"> {
  let cppNamespace = "::mlir";
  let description = "A type that knows its size and alignment.";
  let methods = [
    InterfaceMethod<"", "::llvm::TypeSize", "getTypeSize",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::TypeSize", "getTypeSizeInBits",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params)>,
    InterfaceMethod<"", "uint64_t", "getABIAlignment",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params)>,
    InterfaceMethod<"", "uint64_t", "getPreferredAlignment",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    InterfaceMethod<"", "std::optional<uint64_t>", "getIndexBitwidth",
        (ins "const ::mlir::DataLayout &":$dataLayout, "::mlir::DataLayoutEntryListRef":$params),
        "", OdsProvided>,
    InterfaceMethod<"", "bool", "areCompatible", (ins "::mlir::DataLayoutEntryListRef":$oldLayout,
        "::mlir::DataLayoutEntryListRef":$newLayout, "::mlir::DataLayoutSpecInterface":$newSpec,
        "const ::mlir::DataLayoutIdentifiedEntryMap&":$identified), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "verifyEntries",
        (ins "::mlir::DataLayoutEntryListRef":$entries, "::mlir::Location":$loc), "", OdsProvided>,
  ];
}

#endif
