//! All of MLIR's own dialects, generated from its unmodified `.td` files with no hook implemented.

include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
