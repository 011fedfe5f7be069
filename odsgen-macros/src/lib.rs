//! The `include_ops!` macro.
