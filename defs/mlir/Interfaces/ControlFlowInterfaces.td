// Control flow between blocks and regions.

#ifndef ODSGEN_CONTROL_FLOW_INTERFACES
#define ODSGEN_CONTROL_FLOW_INTERFACES

include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "A terminator that passes values to blocks.";
  let methods = [
    InterfaceMethod<"", "::mlir::SuccessorOperands", "getSuccessorOperands",
        (ins "unsigned":$index)>,
    InterfaceMethod<"", "::std::optional<::mlir::BlockArgument>", "getSuccessorBlockArgument",
        (ins "unsigned":$operandIndex), OdsProvided>,
    InterfaceMethod<"", "::mlir::Block *", "getSuccessorForOperands",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands), "", OdsProvided>,
    InterfaceMethod<"", "bool", "areTypesCompatible", (ins "::mlir::Type":$lhs,
        "::mlir::Type":$rhs), "", OdsProvided>,
  ];
}

def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that passes control among its regions.";
  let methods = [
    InterfaceMethod<"", "::mlir::OperandRange", "getEntrySuccessorOperands",
        (ins "::mlir::RegionSuccessor":$successor), "", OdsProvided>,
    InterfaceMethod<"", "void", "getEntrySuccessorRegions",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
        "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions), "", OdsProvided>,
    InterfaceMethod<"", "void", "getSuccessorRegions", (ins "::mlir::RegionBranchPoint":$point,
        "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions)>,
    InterfaceMethod<"", "void", "getSuccessorRegions", (ins "::mlir::Region&":$region,
        "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions), "", OdsProvided>,
    InterfaceMethod<"", "void", "getPredecessors", (ins "::mlir::RegionSuccessor":$successor,
        "::llvm::SmallVectorImpl<::mlir::RegionBranchPoint> &":$predecessors), "", OdsProvided>,
    InterfaceMethod<"", "void", "getPredecessorValues", (ins "::mlir::RegionSuccessor":$successor,
        "int":$index, "::llvm::SmallVectorImpl<::mlir::Value> &":$predecessorValues),
        "", OdsProvided>,
    InterfaceMethod<"", "void", "getRegionInvocationBounds",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
        "::llvm::SmallVectorImpl<::mlir::InvocationBounds> &":$invocationBounds), "", OdsProvided>,
    InterfaceMethod<"", "bool", "areTypesCompatible", (ins "::mlir::Type":$lhs,
        "::mlir::Type":$rhs), "", OdsProvided>,
  ];
}

def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "A terminator that passes values out of a region.";
  let methods = [
    InterfaceMethod<"", "::mlir::MutableOperandRange", "getMutableSuccessorOperands",
        (ins "::mlir::RegionSuccessor":$point)>,
    InterfaceMethod<"", "void", "getSuccessorRegions",
        (ins "::llvm::ArrayRef<::mlir::Attribute>":$operands,
        "::llvm::SmallVectorImpl<::mlir::RegionSuccessor> &":$regions), "", OdsProvided>,
  ];
}

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that picks one of two values.";
  let methods = [
    InterfaceMethod<"", "::mlir::Value", "getFalseValue">,
    InterfaceMethod<"", "::mlir::Value", "getTrueValue">,
    InterfaceMethod<"", "::mlir::Value", "getCondition">,
  ];
}

def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "A branch with a weight for each successor.";
  let methods = [
    InterfaceMethod<"", "::llvm::ArrayRef<int32_t>", "getWeights", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "setWeights", (ins "::llvm::ArrayRef<int32_t>":$weights),
        "", OdsProvided>,
  ];
}

def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with a weight for each region.";
  let methods = [
    InterfaceMethod<"", "::llvm::ArrayRef<int32_t>", "getWeights", (ins), "", OdsProvided>,
    InterfaceMethod<"", "void", "setWeights", (ins "::llvm::ArrayRef<int32_t>":$weights),
        "", OdsProvided>,
  ];
}

def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
                            NativeOpTrait<"ReturnLike">]>;

#endif
