// Indexing by affine maps.

#ifndef ODSGEN_INDEXING_MAP_OP_INTERFACE
#define ODSGEN_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op with an affine map for each operand.";
  let methods = [
    InterfaceMethod<"", "ArrayAttr", "getIndexingMaps">,
    InterfaceMethod<"", "SmallVector<AffineMap>", "getIndexingMapsArray", (ins), "", OdsProvided>,
    InterfaceMethod<"", "AffineMap", "getMatchingIndexingMap", (ins "OpOperand*":$opOperand),
        "", OdsProvided>,
    InterfaceMethod<"", "AffineMap", "getLoopsToShapesMap", (ins), "", OdsProvided>,
    InterfaceMethod<"", "AffineMap", "getShapesToLoopsMap", (ins), "", OdsProvided>,
    InterfaceMethod<"", "SmallVector<int64_t>", "getStaticOperandShape",
        (ins "OpOperand*":$opOperand), "", OdsProvided>,
    InterfaceMethod<"", "SmallVector<int64_t>", "getStaticLoopRanges", (ins), "", OdsProvided>,
  ];
}

#endif
