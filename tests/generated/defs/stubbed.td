// Hooks of many kinds, on ops whose names the prelude has too.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/TensorEncoding.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def S_Dialect : Dialect { let name = "s"; let cppNamespace = "::s"; }

def S_PackedAttr : AttrDef<S_Dialect, "Packed", [DeclareAttrInterfaceMethods<VerifiableTensorEncoding>]> {
  let mnemonic = "packed";
  let parameters = (ins "int":$bits);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def S_Result : Op<S_Dialect, "result", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Type<CPred<"isSmall($_self)">>:$input);
  let results = (outs AnyType);
  let assemblyFormat = "$input custom<Typed>(type($input)) attr-dict";
  let hasVerifier = 1;
}

def S_Option : Op<S_Dialect, "option", [
    DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getLoopSteps", "getLoopResults"]>,
    DestinationStyleOpInterface, OffsetSizeAndStrideOpInterface, ViewLikeOpInterface]>;

def S_ModuleOp : Op<S_Dialect, "module", [DeclareOpInterfaceMethods<RegionKindInterface>]> {
  let regions = (region AnyRegion:$body);
  let hasRegionVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}
