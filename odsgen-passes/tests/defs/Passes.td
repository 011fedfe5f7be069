include "mlir/Pass/PassBase.td"

def Tag : Pass<"tag", "func::FuncOp"> {
  let summary = "Give each function an attribute";
  let dependentDialects = ["arith::ArithDialect"];
  let options = [
    Option<"label", "label", "std::string", "\"seen\"", "The name of the attribute">,
    Option<"maxDepth", "max-depth", "unsigned", "-1U", "A limit">,
    Option<"type", "loud", "bool", "false", "Whether to make a remark">,
    Option<"ratio", "ratio", "double", "0.25f", "A ratio">,
    Option<"width", "width", "unsigned", "kFromTheTarget", "A default that only C++ knows">,
    ListOption<"sizes", "sizes", "int64_t", "Some sizes">,
    Option<"speed", "speed", "demo::Speed", "demo::Speed::kSlow", "How fast", [{::llvm::cl::values(
      clEnumValN(demo::Speed::kSlow, "slow", "With care."),
      clEnumValN(demo::Speed::kVeryFast, "very-fast", "Without.")
    )}]>
  ];
  let statistics = [Statistic<"numTagged", "num-tagged", "Functions that were tagged">];
}

def CountBlocks : InterfacePass<"count-blocks", "FunctionOpInterface"> {
  let statistics = [Statistic<"blocks", "num-blocks", "Blocks">];
}
