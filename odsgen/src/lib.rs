//! Compiles TableGen/ODS definitions into Rust.

pub mod diagnostic;
mod options;
pub mod source;
pub mod tablegen;

pub use options::{Hooks, Options};
