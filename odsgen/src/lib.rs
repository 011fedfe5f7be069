//! Compiles TableGen/ODS definitions into Rust.

mod build_script;
#[cfg(feature = "cli")]
pub mod cli;
mod compiler;
mod config;
mod cpp;
mod definition;
pub mod diagnostic;
pub mod emit;
mod facts;
mod format_syntax;
mod front_end;
#[cfg(feature = "lsp")]
mod lsp;
mod manifest;
mod markdown;
pub mod model;
pub mod ods;
mod options;
mod output;
pub mod overlay;
pub mod reference;
mod rust;
pub mod source;
mod stack;
pub mod tablegen;
mod tc;
mod watch;

pub use build_script::Build;
pub use compiler::{Compiler, Error};
pub use config::CONFIG_FILE;
pub use options::{Hooks, Options};
