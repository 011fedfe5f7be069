//! Facts about IR. Each is worked out once, and holds until the IR that it concerns changes.

mod call_graph;
pub(crate) mod components;
mod dataflow;
mod liveness;
mod references;
mod symbol_uses;

pub use call_graph::{Call, CallGraph};
pub use dataflow::{Analysis, Constant, Constants, Solution};
pub use liveness::Liveness;
pub use symbol_uses::SymbolUses;
