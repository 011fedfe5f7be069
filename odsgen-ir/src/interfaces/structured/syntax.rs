//! The text that structured ops share.

use crate::{Attr, Op, OpParser, OpPrinter, OpState, Result, Value};

/// Reads `ins(%a : type) outs(%b : type)`, either of which may be left out, into the operands and their
/// segment sizes.
pub fn parse_operands(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let mut sizes = [0i32; 2];
    for (keyword, size) in ["ins", "outs"].into_iter().zip(&mut sizes) {
        if p.eat(keyword) {
            let before = state.operands.len();
            p.expect("(")?;
            if !p.at_operand() {
                return Err(p.expected("a value such as `%0`"));
            }
            p.parse_typed_operands(&mut state.operands)?;
            p.expect(")")?;
            *size = (state.operands.len() - before) as i32;
        }
    }
    state.set_attr(p.ctx, "operandSegmentSizes", Attr::dense_array(p.ctx, &sizes));
    Ok(())
}

/// Writes what [`parse_operands`] reads, after a space.
pub fn print_operands(p: &mut OpPrinter, inputs: &[Value], outputs: &[Value]) {
    for (opening, values) in [(" ins(", inputs), (" outs(", outputs)] {
        if !values.is_empty() {
            p.write(opening);
            p.print_typed_operands(values);
            p.write(")");
        }
    }
}

/// Reads `-> types` if it comes next.
pub fn parse_results(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    if p.eat("->") {
        state.result_types = p.parse_result_types()?;
    }
    Ok(())
}

/// Writes what [`parse_results`] reads, after a space.
pub fn print_results(p: &mut OpPrinter, op: Op) {
    let ctx = p.ctx;
    if !op.results(ctx).is_empty() {
        p.write(" -> ");
        p.print_result_types(op.result_types(ctx));
    }
}
