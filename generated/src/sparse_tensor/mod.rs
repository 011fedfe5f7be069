//! Tensors that store only their non-zero elements.

generated!("sparse_tensor");
