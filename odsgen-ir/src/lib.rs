//! An MLIR-compatible IR, and what generated code runs on.
