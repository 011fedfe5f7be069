//! `(maps = [..])? attr-dict ins(..) outs(..) (-> types)?`

use smallvec::SmallVec;

use super::{Applied, complete};
use crate::interfaces::structured;
use crate::{Op, OpParser, OpPrinter, OpState, Result};

/// How the attribute ends in which MLIR caches the maps. It shows only in MLIR's generic form.
const CACHED_MAPS: &str = ".memoized_indexing_maps";

pub(super) fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
    let Applied { def, math, .. } = Applied::new(p.ctx, state.def(), &[], &[]);
    if p.at("<") {
        p.parse_properties(state)?;
    }
    if let Some(slot) = math.maps_slot.filter(|&slot| p.eat(def.attributes[slot].name)) {
        p.expect("=")?;
        state.slots[slot] = Some(p.parse_attr()?);
    }
    p.parse_attr_dict(state)?;
    structured::parse_operands(p, state)?;
    p.parse_attr_dict(state)?;
    state.result_types = p.parse_arrow_types()?;
    complete(p.ctx, state)
}

pub(super) fn print(op: Op, p: &mut OpPrinter) {
    let ctx = p.ctx;
    let Applied { def, math, operands, slots, .. } = Applied::of(ctx, op);
    let names = op.attrs(ctx).iter().map(|entry| entry.name.as_str(ctx));
    let mut elided: SmallVec<[&str; 2]> = names.filter(|name| name.ends_with(CACHED_MAPS)).collect();
    if let Some(index) = math.maps_slot {
        let slot = &def.attributes[index];
        elided.push(slot.name);
        if let Some(maps) = slots[index].filter(|&maps| Some(maps) != slot.default(ctx)) {
            p.write(" ");
            p.print_named_attr(slot.name, maps);
        }
    }
    p.print_attr_dict(op, &elided);
    let (inputs, outputs) = operands.split_at(math.inputs());
    structured::print_operands(p, inputs, outputs);
    p.print_arrow_types(op);
}
