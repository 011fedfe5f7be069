//! What the tests of several crates share: mutating text, running real MLIR, and building crates as a user would.

pub mod fuzz;
pub mod lit;
pub mod manual;
pub mod mlir;
mod process;
pub mod upstream;
mod user_crate;

pub use process::output_for;
pub use user_crate::{UserCrate, shared_target};
