//! What the tests of several crates share: running real MLIR, and building crates as a user would.

pub mod mlir;
mod user_crate;

pub use user_crate::UserCrate;
