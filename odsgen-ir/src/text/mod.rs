//! MLIR's textual form.

mod bodies;
mod lexer;
mod op_format;
mod op_parser;
mod op_printer;
mod op_syntax;
mod param_format;
mod parametric;
mod parser;
mod printer;
mod read_ahead;
mod read_back;
mod read_file;
mod read_op;
mod render;
mod scopes;
mod storage;
mod value_names;
mod write_file;

pub use bodies::Assignments;
pub use lexer::TokenKind;
pub(crate) use lexer::is_keyword;
pub use op_format::{ArgKind, ParseArg, PrintArg, directives};
pub use op_parser::{Argument, OpParser, UnresolvedOperand};
pub use op_printer::{OpPrinter, RegionStyle};
pub use param_format::Parameters;
pub use parser::{AffineNames, Checkpoint, MAX_NESTING, Parser};
pub use printer::{PrintLimits, Printer};
pub(crate) use read_back::ReadBack;
pub use read_file::{Source, decode, parse};
pub use render::Quoter;
pub use write_file::PrintOptions;

#[cfg(feature = "bytecode")]
pub(crate) use {parametric::InstanceSyntax, printer::FileName, read_op::current_name};
