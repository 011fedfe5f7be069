//! Making, reading and reshaping tensor values.

mod fold;
mod fold_making;
mod fold_slices;
mod making;
mod shapes;
mod slices;

pub(crate) use fold::Tensors;
pub use fold::{size, sizes};

use crate::shaped::{self, Rules};

generated!("tensor");
