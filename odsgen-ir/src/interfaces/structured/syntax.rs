//! The text that structured ops share.

use crate::{OpParser, OpPrinter, OpState, Result, Value};

/// Reads `ins(%a : type) outs(%b : type)`, either of which may be left out, into the operands and their
/// segment sizes.
pub fn parse_operands(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let mut sizes = [0; 2];
    for (keyword, size) in ["ins", "outs"].into_iter().zip(&mut sizes) {
        if p.eat(keyword) {
            let before = state.operands.len();
            p.expect("(")?;
            if !p.at_operand() {
                return Err(p.expected("a value such as `%0`"));
            }
            p.parse_typed_operands(&mut state.operands)?;
            p.expect(")")?;
            *size = state.operands.len() - before;
        }
    }
    state.set_operand_segments(p.ctx, &sizes);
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
