//! `(maps = [..])? attr-dict ins(..) outs(..) (-> types)?`

use super::Applied;
use super::body::complete;
use crate::interfaces::structured;
use crate::ods::SlotDefaults;
use crate::{Context, Op, OpParser, OpPrinter, OpState, Result};

/// Drops the attribute in which MLIR caches an op's maps. MLIR trusts it, and it would go stale here.
pub(super) fn forget_cached_maps(ctx: &Context, state: &mut OpState) {
    let name = Applied::new(ctx, state.def(), &[], &[]).math.cached_maps;
    state.attrs.retain(|entry| entry.name.as_str(ctx) != name);
}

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
    forget_cached_maps(p.ctx, state);
    complete(p.ctx, state)
}

pub(super) fn print(op: Op, p: &mut OpPrinter) {
    let ctx = p.ctx;
    let Applied { def, math, operands, slots, .. } = Applied::of(ctx, op);
    if let Some(index) = math.maps_slot {
        let slot = &def.attributes[index];
        if let Some(maps) = slots[index].filter(|&maps| Some(maps) != slot.default(ctx)) {
            p.write(" ");
            p.print_named_attr(slot.name, maps);
        }
    }
    p.print_attr_dict(op, math.maps_slot.map(|slot| def.attributes[slot].name).as_slice());
    let (inputs, outputs) = operands.split_at(math.inputs());
    structured::print_operands(p, inputs, outputs);
    p.print_arrow_types(op);
}
