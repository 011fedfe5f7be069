//! Interfaces: traits that can be reached from an untyped op, type or attribute.

mod declare;
mod dispatch;

pub use dispatch::*;
