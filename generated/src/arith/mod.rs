//! Integer and floating-point arithmetic on scalars, vectors and tensors.

mod syntax;
mod verify;

generated!("arith");
