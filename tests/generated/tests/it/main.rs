//! Tests of generated code, a module for each topic. The definitions are in `defs/`.

mod interfaces;
mod rust_code;
