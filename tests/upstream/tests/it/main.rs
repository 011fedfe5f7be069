//! Holds the verdicts of generated verifiers against those of others. Like the crate, these need MLIR 22.

mod base_classes;
mod loaded;
mod traits;

/// Some of the same dialects, generated with odsgen's base classes in place of MLIR's.
mod ours {
    include!(concat!(env!("OUT_DIR"), "/with_our_base_classes.rs"));
}
