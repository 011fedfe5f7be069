//! Compiles TableGen/ODS definitions into Rust.

pub mod diagnostic;
pub mod emit;
mod markdown;
pub mod model;
pub mod ods;
mod options;
pub mod source;
mod stack;
pub mod tablegen;

pub use options::{Hooks, Options};
