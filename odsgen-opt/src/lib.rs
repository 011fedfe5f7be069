//! An `mlir-opt` for your own dialects.
