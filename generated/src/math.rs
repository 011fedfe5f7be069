//! Mathematical functions on scalars, vectors and tensors.

mod fold;

generated!("math");
