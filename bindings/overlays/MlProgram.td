// The syntax that the ml_program dialect has in C++.

include "mlir/Dialect/MLProgram/IR/MLProgramOps.td"
include "odsgen/Overlay.td"

def : FunctionSyntax<"ml_program.func ml_program.subgraph">;
def : DefineDirective<"TypedInitialValue", "(`(` $1^ `)`)? `:` $0">;
def : DefineDirective<"TokenOrdering", "` ` `ordering` `(` ($0^):(`(` `)`)? `->` qualified($1) `)`">;
