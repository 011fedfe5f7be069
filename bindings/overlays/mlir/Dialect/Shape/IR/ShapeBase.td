// StableHLO includes this file of MLIR's, and uses nothing from it. With this stand-in it needs no LLVM.
