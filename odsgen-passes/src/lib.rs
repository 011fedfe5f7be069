//! What compilers share beyond the IR: a pass manager, dialect conversion, analyses and general passes.

mod manager;

pub use manager::{
    CSE, Canonicalizer, Dumps, Layout, PassManager, Pipeline, RegionSimplify, Registry, Selection, Step,
    Timing,
};

pub mod analysis;
pub mod conversion;
pub mod general;
