// The syntax that the async dialect has in C++. What no format can say is in src/async.rs.

include "mlir/Dialect/Async/IR/AsyncOps.td"
include "odsgen/Overlay.td"

def : SetFormat<"!async.value", "`<` $valueType `>`">;
def : FunctionSyntax<"async.func">;
