// Bounds analysis.

#ifndef ODSGEN_VALUE_BOUNDS_OP_INTERFACE
#define ODSGEN_VALUE_BOUNDS_OP_INTERFACE

include "mlir/IR/OpBase.td"

def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "Bounds indices and sizes.";
  let methods = [
    InterfaceMethod<"", "void", "populateBoundsForIndexValue", (ins "::mlir::Value":$value,
        "::mlir::ValueBoundsConstraintSet &":$cstr), "", OdsProvided>,
    InterfaceMethod<"", "void", "populateBoundsForShapedValueDim", (ins "::mlir::Value":$value,
        "int64_t":$dim, "::mlir::ValueBoundsConstraintSet &":$cstr), "", OdsProvided>,
  ];
}

#endif
