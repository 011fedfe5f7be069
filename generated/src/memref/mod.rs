//! Allocating, accessing and viewing buffers.

mod access;
mod allocation;
mod dma;
mod views;

generated!("memref");
