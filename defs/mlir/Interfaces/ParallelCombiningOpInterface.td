// Merging the results of parallel iterations.

#ifndef ODSGEN_PARALLEL_COMBINING_OP_INTERFACE
#define ODSGEN_PARALLEL_COMBINING_OP_INTERFACE

include "mlir/IR/OpBase.td"

def InParallelOpInterface : OpInterface<"InParallelOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "A terminator that holds the merging ops.";
  let methods = [
    InterfaceMethod<"", "::mlir::OpResult", "getParentResult", (ins "int64_t":$idx), OdsProvided>,
    InterfaceMethod<"", "::llvm::iterator_range<Block::iterator>", "getYieldingOps", (ins),
        OdsProvided>,
  ];
}

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let cppNamespace = "::mlir";
  let description = "An op that merges one iteration's share.";
  let methods = [
    InterfaceMethod<"", "::mlir::MutableOperandRange", "getUpdatedDestinations">,
    InterfaceMethod<"", "::mlir::Operation*", "getIteratingParent">,
  ];
}

#endif
