//! Mathematical functions on scalars, vectors and tensors.

generated!("math");
