//! Tests of the runtime through its public API.

mod builtin_text;
mod editing;
mod layers;
mod op_text;
mod threads;
mod toy;
mod verifier;
