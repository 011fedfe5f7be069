// The passes of the toy language.

include "mlir/Pass/PassBase.td"

def InferShapes : Pass<"toy-infer-shapes", "func::FuncOp"> {
  let summary = "Give each matrix the shape that follows from those before it";
  let description = "It looks at one function, so run `--inline` first.";
  let options = [
    Option<"strict", "strict", "bool", "false", "Fail if a shape stays unknown">,
  ];
  let statistics = [Statistic<"shaped", "num-shaped", "Matrices that got a shape">];
}

def Lower : Pass<"toy-lower", "ModuleOp"> {
  let summary = "Lower matrices to loops over buffers";
  let description = "Each result gets a new buffer, which lives until the program ends.";
  let dependentDialects = ["arith::ArithDialect", "func::FuncDialect", "memref::MemRefDialect", "scf::SCFDialect"];
}
