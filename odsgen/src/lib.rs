//! Compiles TableGen/ODS definitions into Rust.
