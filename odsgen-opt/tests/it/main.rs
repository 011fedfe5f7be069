//! The tool, run as a process.
#![cfg(feature = "dialects")]

#[cfg(feature = "load")]
mod bytecode;
mod command_line;
mod load;
mod passes;
