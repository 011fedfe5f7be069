// The syntax that XeGPU's ops have in C++.

include "mlir/Dialect/XeGPU/IR/XeGPU.td"
include "odsgen/Overlay.td"

def : DefineDirective<"OptionalDynamicIndexList", "(`` custom<DynamicIndexList>($0, $1)^)?">;
