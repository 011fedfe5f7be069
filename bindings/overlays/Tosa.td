// The syntax that `tosa` has in C++. What no format can say is in src/tosa.

include "mlir/Dialect/Tosa/IR/TosaOps.td"
include "odsgen/Overlay.td"

let having = ["hasCustomAssemblyFormat"], except = "tosa.cond_if tosa.variable tosa.while_loop" in
def : SetFormat<"Tosa_Op", "operands `` custom<BareEnums>(attr-dict) `:` functional-type(operands, results)">;

def : DefinePredicate<"mlir::tosa::isa_tosa_shape_type($_self)", CPred<"::llvm::isa<::mlir::tosa::shapeType>($_self)">>;
