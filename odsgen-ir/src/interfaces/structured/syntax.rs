//! The text that structured ops share.

use std::fmt::Display;

use super::LoopKind;
use crate::{Attr, Context, Op, OpParser, OpPrinter, OpState, Result, Value};

const ITERATOR_TYPES: &str = "iterator_types";

/// Reads a dictionary, or an alias of one, into the attributes. Its `iterator_types` are strings, and `store` gives
/// the attribute that is kept for each.
pub fn parse_traits(
    p: &mut OpParser,
    state: &mut OpState,
    store: fn(&Context, LoopKind) -> Attr,
) -> Result<()> {
    let start = p.offset();
    let traits = p.parse_attr()?;
    let entries = (traits.as_dictionary(p.ctx)).ok_or_else(|| {
        p.error_at(start, "expected a dictionary with `indexing_maps` and `iterator_types`")
    })?;
    let convert = |&element: &Attr| match element.as_str(p.ctx) {
        Some("parallel") => Ok(store(p.ctx, LoopKind::Parallel)),
        Some("reduction") => Ok(store(p.ctx, LoopKind::Reduction)),
        Some(name) => {
            Err(p.error_at(start, format!("a loop is \"parallel\" or \"reduction\", not {name:?}")))
        }
        None => Ok(element),
    };
    for entry in entries {
        let name = entry.name.as_str(p.ctx);
        let value = match entry.value.as_array(p.ctx).filter(|_| name == ITERATOR_TYPES) {
            Some(kinds) => Attr::array(p.ctx, &kinds.iter().map(convert).collect::<Result<Vec<_>>>()?),
            None => entry.value,
        };
        state.set_attr(p.ctx, name, value);
    }
    Ok(())
}

/// Writes what [`parse_traits`] reads, after a space: those of the attributes in `names` that the op has, with
/// `kinds` for its `iterator_types`.
pub fn print_traits(p: &mut OpPrinter, op: Op, names: &[&str], kinds: &[impl Display]) {
    let ctx = p.ctx;
    p.write(" {");
    p.print_separated(
        names.iter().filter_map(|&name| Some((name, op.attr(ctx, name)?))),
        |p, (name, value)| {
            if name == ITERATOR_TYPES {
                p.print_list("iterator_types = [", "]", kinds, |p, kind| write!(p, "\"{kind}\""));
            } else {
                p.print_named_attr(name, value);
            }
        },
    );
    p.write("}");
}

/// Reads `ins(%a : type) outs(%b : type)`, either of which may be left out, into the operands and their
/// segment sizes.
pub fn parse_operands(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let sizes = parse_counted_operands(p, state)?;
    state.set_operand_segments(p.ctx, &sizes);
    Ok(())
}

/// The same for an op without segment sizes. It gives the numbers of inputs and of outputs.
pub fn parse_counted_operands(p: &mut OpParser, state: &mut OpState) -> Result<[usize; 2]> {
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
    Ok(sizes)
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
