//! The C++ expressions that ODS files hold: one grammar, and one table of what their names mean.

mod grammar;
mod overloads;
mod syntax;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use grammar::{parse, parse_type};
pub(crate) use overloads::overload;
pub(crate) use syntax::{Binary, Node, Path, Statement, Unary};
