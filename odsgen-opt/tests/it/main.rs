//! The tool, run as a process.
#![cfg(feature = "dialects")]

mod command_line;
mod load;
mod passes;
