// Computing an op's result types from its other parts.

#ifndef ODSGEN_INFER_TYPE_OP_INTERFACE
#define ODSGEN_INFER_TYPE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def InferTypeOpInterface : OpInterface<"InferTypeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Computes result types.";
  let methods = [
    StaticInterfaceMethod<"", "::llvm::LogicalResult", "inferReturnTypes",
        (ins "::mlir::MLIRContext *":$context, "::std::optional<::mlir::Location>":$location,
        "::mlir::ValueRange":$operands, "::mlir::DictionaryAttr":$attributes,
        "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions,
        "::llvm::SmallVectorImpl<::mlir::Type>&":$inferredReturnTypes)>,
    StaticInterfaceMethod<"", "::llvm::LogicalResult", "refineReturnTypes",
        (ins "::mlir::MLIRContext *":$context, "::std::optional<::mlir::Location>":$location,
        "::mlir::ValueRange":$operands, "::mlir::DictionaryAttr":$attributes,
        "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions,
        "::llvm::SmallVectorImpl<::mlir::Type>&":$returnTypes), "", OdsProvided>,
    StaticInterfaceMethod<"", "bool", "isCompatibleReturnTypes", (ins "::mlir::TypeRange":$lhs,
        "::mlir::TypeRange":$rhs), OdsProvided>,
  ];
}

def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Computes the shapes and element types of results.";
  let methods = [
    StaticInterfaceMethod<"", "::llvm::LogicalResult", "inferReturnTypeComponents",
        (ins "::mlir::MLIRContext*":$context, "::std::optional<::mlir::Location>":$location,
        "::mlir::ValueShapeRange":$operands, "::mlir::DictionaryAttr":$attributes,
        "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions,
        "::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents>&":$inferredReturnShapes),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::LogicalResult", "reifyReturnTypeShapes",
        (ins "::mlir::OpBuilder&":$builder, "::mlir::ValueRange":$operands,
        "::llvm::SmallVectorImpl<::mlir::Value> &":$reifiedReturnShapes), "", OdsProvided>,
  ];
}

def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Builds IR for the sizes of results.";
  let methods = [
    InterfaceMethod<"", "::llvm::LogicalResult", "reifyResultShapes",
        (ins "::mlir::OpBuilder &":$builder,
        "::mlir::ReifiedRankedShapedTypeDims &":$reifiedReturnShapes), "", OdsProvided>,
    InterfaceMethod<"", "::llvm::FailureOr<::llvm::SmallVector<::mlir::OpFoldResult>>",
        "reifyShapeOfResult", (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex),
        "", OdsProvided>,
    InterfaceMethod<"", "::llvm::FailureOr<::mlir::OpFoldResult>", "reifyDimOfResult",
        (ins "::mlir::OpBuilder &":$builder, "int":$resultIndex, "int":$dim), "", OdsProvided>,
  ];
}

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

defvar OdsInfersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
defvar OdsComponents = ["inferReturnTypeComponents"];
defvar OdsComponentsAndShapes = OdsComponents # ["reifyReturnTypeShapes"];

class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[OdsInfersTypes, NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase<
    "static bool isCompatibleReturnTypes(::mlir::TypeRange, ::mlir::TypeRange);">;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
def InferShapedTypeOpAdaptor : InferShapedTypeOpAdaptorBase<OdsComponents>;
def InferShapedTypeOpAdaptorWithReify : InferShapedTypeOpAdaptorBase<OdsComponentsAndShapes>;

class OdsInfersTensors<Trait shapes>
    : TraitList<[OdsInfersTypes, shapes, NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : OdsInfersTensors<DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : OdsInfersTensors<InferShapedTypeOpAdaptorBase<overridenMethods>>;
def InferTensorType : InferTensorTypeBase<OdsComponents>;
def InferTensorTypeWithReify : InferTensorTypeBase<OdsComponentsAndShapes>;
def InferTensorTypeAdaptor : InferTensorTypeAdaptorBase<OdsComponents>;
def InferTensorTypeAdaptorWithReify : InferTensorTypeAdaptorBase<OdsComponentsAndShapes>;

#endif
