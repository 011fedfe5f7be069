// Graph regions, where order does not matter.

#ifndef ODSGEN_REGION_KIND_INTERFACE
#define ODSGEN_REGION_KIND_INTERFACE

include "mlir/IR/OpBase.td"

def RegionKindInterface : OpInterface<"RegionKindInterface"> {
  let cppNamespace = "::mlir";
  let description = "Says which regions are graphs.";
  let methods = [
    StaticInterfaceMethod<"", "::mlir::RegionKind", "getRegionKind", (ins "unsigned":$index)>,
    StaticInterfaceMethod<"", "bool", "hasSSADominance", (ins "unsigned":$index), OdsProvided>,
  ];
}

def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator
    : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif
