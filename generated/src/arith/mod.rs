//! Integer and floating-point arithmetic on scalars, vectors and tensors.

pub(crate) mod fold;
mod index;
mod reductions;
mod syntax;
mod verify;

pub use fold::materialize;
pub use index::index_value;

generated!("arith");
