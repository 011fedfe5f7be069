//! Integer and floating-point arithmetic on scalars, vectors and tensors.

pub(crate) mod fold;
mod syntax;
mod verify;

pub use fold::materialize;

generated!("arith");
