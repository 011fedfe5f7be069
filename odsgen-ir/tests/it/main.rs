//! Tests of the runtime through its public API.

mod builtin_text;
mod editing;
mod op_text;
mod toy;
mod verifier;
