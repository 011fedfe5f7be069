//! Making, reading and reshaping tensor values.

mod making;
mod shapes;
mod slices;

generated!("tensor");
