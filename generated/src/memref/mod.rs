//! Allocating, accessing and viewing buffers.

mod access;
mod allocation;
mod canonical;
mod dma;
mod fold;
mod layouts;
mod views;

use fold::MemRefs;
pub use fold::{size, sizes};

use crate::shaped::{self, Rules};

generated!("memref");
