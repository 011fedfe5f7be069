//! Compiles IR of the shipped dialects to native code with Cranelift, and runs it.
//!
//! ```
//! use odsgen_ir::Context;
//! use odsgen_run::Program;
//!
//! let mut ctx = Context::new();
//! odsgen_dialects::register(&mut ctx);
//! let text = "func.func @fill(%value: f32, %all: memref<?xf32>) {
//!               linalg.fill ins(%value : f32) outs(%all : memref<?xf32>)
//!               return
//!             }";
//! let module = odsgen_ir::parse(&mut ctx, text)?;
//! let mut numbers = [0f32; 3];
//! Program::compile(&mut ctx, module)?.call::<()>("fill", (1.5f32, &mut numbers))?;
//! assert_eq!(numbers, [1.5; 3]);
//! # Ok::<(), odsgen_ir::Diagnostic>(())
//! ```

#![allow(unsafe_code, reason = "this crate calls the code that it makes, and gives it memory")]

/// The expression of the first arm that names the op's type, or else the one after the semicolon.
macro_rules! by_op {
    ($ctx:ident, $op:ident, $dialect:ident: $($($name:ident)|+ => $then:expr,)+ ; $otherwise:expr) => {
        $(if $($op.is::<$dialect::$name>($ctx))||+ { $then } else)+ { $otherwise }
    };
}

mod accumulate;
mod advice;
mod bounds;
mod codegen;
mod kind;
mod prepare;
mod program;
mod runtime;
mod values;

pub use advice::explain_read_error;
pub use program::{Compiler, Program};
pub use values::{Array, FromProgram, MemRef, Scalar, Shaped, ToProgram};
