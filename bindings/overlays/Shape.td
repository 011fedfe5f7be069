// The syntax that the shape dialect has in C++. What no format can say is in src/shape.rs.

include "mlir/Dialect/Shape/IR/ShapeOps.td"
include "odsgen/Overlay.td"

def : FunctionSyntax<"shape.func">;
def : SetFormat<"shape.function_library", "$sym_name attr-dict-with-keyword $body `mapping` $mapping">;
def : SetFormat<"shape.const_shape", "attr-dict custom<Extents>($shape) `:` type($result)">;
def : SetFormat<"shape.assuming", "$witness `` custom<Results>(type($results)) $doRegion attr-dict">;
// Its parser adds no terminator, so the printer must not leave one out.
def : Amend<"shape.reduce"> {
  let removeTraits = ["SingleBlockImplicitTerminator"];
  let addTraits = [SingleBlock];
}
def : SetFormat<"shape.reduce", [{
  `(` $shape (`,` $initVals^)? `)` `:` type($shape) `` custom<Results>(type($result), type($initVals))
  $region attr-dict
}]>;
