// The syntax that the complex dialect has in C++. What no format can say is in src/complex.rs.

include "mlir/Dialect/Complex/IR/ComplexOps.td"
include "mlir/Dialect/Complex/IR/ComplexAttributes.td"
include "odsgen/Overlay.td"

// As attributes, the parts keep the precision of their type.
def : Amend<"#complex.number"> {
  let retype = (ins "::mlir::FloatAttr":$real, "::mlir::FloatAttr":$imag);
}
