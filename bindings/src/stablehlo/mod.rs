//! StableHLO: the ops that JAX, PyTorch and TensorFlow export.

mod attributes;
mod convolution;
pub(crate) mod infer;
mod ops;
mod signatures;

use odsgen_ir::prelude::*;

generated!("stablehlo");

/// Reads `[1, 2]`.
fn parse_ints(p: &mut Parser) -> Result<Vec<i64>> {
    p.collect_list("[", "]", Parser::parse_int::<i64>)
}

fn print_ints(p: &mut Printer, values: &[i64]) {
    p.print_list("[", "]", values, |p, &value| p.print_int(value));
}

/// Reads `key =`.
fn expect_key(p: &mut Parser, key: &str) -> Result<()> {
    p.expect(key)?;
    p.expect("=")
}

/// Reads `, key =` if it comes next.
fn eat_clause(p: &mut Parser, key: &str) -> bool {
    let start = p.save();
    let is_there = p.eat(",") && p.eat(key) && p.eat("=");
    if !is_there {
        p.restore(start);
    }
    is_there
}
