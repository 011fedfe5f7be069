//! The LLVM dialect: LLVM IR's instructions, intrinsics, types and metadata as MLIR writes them.

mod attributes;
mod branches;
mod calls;
mod structs;
mod symbols;
mod types;
mod values;

use std::str::FromStr;

use odsgen_ir::prelude::*;

generated!("llvm");

/// Reads a keyword if it is a case of the enum.
fn eat_case<E: FromStr>(p: &mut Parser) -> Option<E> {
    let case = p.peek_keyword()?.parse().ok()?;
    p.bump();
    Some(case)
}
