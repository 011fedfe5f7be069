// Sizes of shaped values.

#ifndef ODSGEN_SHAPED_OP_INTERFACES
#define ODSGEN_SHAPED_OP_INTERFACES

include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that gives the size of one dimension.";
  let methods = [
    InterfaceMethod<"", "::mlir::Value", "getShapedValue">,
    InterfaceMethod<"", "::mlir::OpFoldResult", "getDimension">,
  ];
}

#endif
