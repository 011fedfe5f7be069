//! Tests of generated code, a module for each topic. The definitions are in `defs/`.

mod comprehensions;
mod constraints;
mod formats;
mod interfaces;
mod parametric;
mod rewriting;
mod rules;
mod rust_code;
mod stubs;
