include "mlir/Pass/PassBase.td"

def ReduceStrength : Pass<"reduce-strength", "func::FuncOp"> {
  let summary = "Turn products by small constants into sums";
  let options = [
    Option<"maxFactor", "max-factor", "int64_t", "2", "The largest factor to turn into sums">
  ];
  let statistics = [
    Statistic<"numReduced", "num-reduced", "Products that became sums">
  ];
}
