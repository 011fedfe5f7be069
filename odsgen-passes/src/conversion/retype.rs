//! Converting the types of ops and blocks in place.

use odsgen_ir::interfaces::function::{ARG_ATTRS, RES_ATTRS, remap_attrs};
use odsgen_ir::ods::{self, Arity, Group, Sizing};
use odsgen_ir::prelude::*;

use super::ConversionRewriter;
use super::signatures::Passed;

/// The new contents of the slots that say how long an op's groups are.
type Sizes = Vec<(usize, Vec<i32>)>;

impl ConversionRewriter<'_> {
    /// Converts the types of all operands, results and block arguments of an op in place, and its signature if it
    /// is a function. Gives `None`, with nothing changed, if its definition has no room for as many values.
    pub fn convert_in_place(&mut self, op: impl Handle<Base = Op>) -> Option<()> {
        self.retype(op.base(), &Passed::everything(op.base(), self))
    }

    /// Converts the arguments of all blocks of a region. The branches between them are converted as ops.
    pub fn convert_region(&mut self, region: Region) {
        region.blocks(self).collect::<Vec<_>>().into_iter().for_each(|block| self.convert_block(block));
    }

    /// Converts the arguments of a block.
    pub fn convert_block(&mut self, block: Block) {
        self.retype_arguments(block, &|_| true);
    }

    pub(super) fn retype(&mut self, op: Op, passed: &Passed) -> Option<()> {
        let count = |value: Value, is_passed| {
            if is_passed { self.types.convert(self, value.ty(self)).len() } else { 1 }
        };
        let operands: Vec<_> =
            op.operands(self).iter().zip(&passed.operands).map(|(&it, &is)| count(it, is)).collect();
        let results: Vec<_> =
            op.results(self).iter().map(|it| count(*it, passed.values.contains(it))).collect();
        let Some(sizes) = group_sizes(op, self, &operands, &results) else {
            return self.refuse("its definition has no room for the values that its types become");
        };
        if let Some(function) = op.cast::<DynFunctionLike>(self) {
            let [arguments, results] =
                [function.argument_types(self), function.return_types(self)].map(|types| {
                    let parts = |(index, &ty)| {
                        Vec::from_iter(self.types.convert(self, ty).iter().map(|&it| (it, Some(index))))
                    };
                    types.iter().enumerate().flat_map(parts).collect::<Vec<_>>()
                });
            if let Err(error) = function.set_signature(self, &arguments, &results) {
                return self.refuse(error.message());
            }
        } else if let Some(call) = op.cast::<DynCallLike>(self) {
            let arguments = op.operand_positions(self, call.arg_operands(self)).unwrap_or_default();
            for (name, counts) in [(ARG_ATTRS, &operands[arguments]), (RES_ATTRS, &results)] {
                let origins = counts
                    .iter()
                    .enumerate()
                    .flat_map(|(index, &count)| std::iter::repeat_n(Some(index), count));
                remap_attrs(op, self, name, origins);
            }
        }
        let mut new = Vec::new();
        for (index, &is_passed) in passed.operands.iter().enumerate() {
            let operand = op.operand(self, index);
            new.extend(if is_passed { self.values(operand) } else { vec![operand] });
        }
        op.set_operands(self, &new);
        for (slot, sizes) in sizes {
            let sizes = Attr::dense_array(self, &sizes[..]);
            op.set_slot(self, slot, Some(sizes));
        }
        let is_chosen = |value| passed.values.contains(&value);
        self.retype_results(op, &is_chosen);
        passed.blocks.iter().for_each(|&block| self.retype_arguments(block, &is_chosen));
        Some(())
    }

    fn retype_results(&mut self, op: Op, is_chosen: &dyn Fn(Value) -> bool) {
        let old = op.results(self).to_vec();
        let point = |ctx: &Context| {
            op.parent_block(ctx).map_or(InsertionPoint::Nowhere, |_| InsertionPoint::after(ctx, op))
        };
        self.retype_values(&old, is_chosen, point(self), |ctx, types| {
            op.set_result_types(ctx, &types.iter().map(|it| it.0).collect::<Vec<_>>());
            op.results(ctx).to_vec()
        });
    }

    fn retype_arguments(&mut self, block: Block, is_chosen: &dyn Fn(Value) -> bool) {
        let old = block.arguments(self).to_vec();
        self.retype_values(&old, is_chosen, InsertionPoint::start(self, block), |ctx, types| {
            (0..old.len()).rev().for_each(|index| block.erase_argument(ctx, index));
            types.iter().map(|&(ty, loc)| block.add_argument(ctx, ty, loc)).collect()
        });
    }

    /// Converts the chosen values of a list, whose users go through casts at `point`. If some value does not
    /// become just one, `remake` replaces the whole list, which is unused by then.
    fn retype_values(
        &mut self,
        old: &[Value],
        is_chosen: &dyn Fn(Value) -> bool,
        point: InsertionPoint,
        remake: impl FnOnce(&mut Context, &[(Type, Loc)]) -> Vec<Value>,
    ) {
        let convert = |&it: &Value| {
            if is_chosen(it) { self.types.convert(self, it.ty(self)) } else { [it.ty(self)].into() }
        };
        let types: Vec<_> = old.iter().map(convert).collect();
        let keeps_handles = types.iter().all(|parts| parts.len() == 1);
        let (mut flat, mut casts) = (Vec::new(), Vec::new());
        for (&value, parts) in old.iter().zip(&types) {
            let (start, ty, loc) = (flat.len(), value.ty(self), value.loc(self));
            flat.extend(parts.iter().map(|&part| (part, loc)));
            if !(value.is_unused(self) || keeps_handles && parts[0] == ty) {
                let cast = self.cast(point, loc, &[], &[ty]);
                let stand_in = cast.result(self, 0);
                value.replace_all_uses_with(self, stand_in);
                casts.push((cast, start..flat.len()));
            }
        }
        let new = if keeps_handles {
            old.iter().zip(&flat).for_each(|(value, part)| value.set_type(self, part.0));
            old.to_vec()
        } else {
            remake(self, &flat)
        };
        for (cast, range) in casts {
            cast.set_operands(self, &new[range.clone()]);
            if cast.operand_types(self).eq(cast.result_types(self)) {
                self.builder.replace_op(cast, &new[range]);
            }
        }
    }
}

/// The sizes that an op must store if each operand and result becomes so many. `None` if it cannot have them.
fn group_sizes(op: Op, ctx: &Context, operands: &[usize], results: &[usize]) -> Option<Sizes> {
    let mut sizes = Sizes::new();
    if let Some(def) = op.def(ctx) {
        resize(op, ctx, (def.operands, def.operand_sizing, ods::operands), operands, &mut sizes)?;
        resize(op, ctx, (def.results, def.result_sizing, ods::results), results, &mut sizes)?;
    }
    Some(sizes)
}

type Members = fn(&Context, Op, usize) -> &[Value];

fn resize(
    op: Op,
    ctx: &Context,
    (groups, sizing, members): (&[Group], Sizing, Members),
    mut counts: &[usize],
    sizes: &mut Sizes,
) -> Option<()> {
    if counts.iter().all(|&count| count == 1) {
        return Some(());
    }
    let total = |counts: &[usize]| counts.iter().sum::<usize>() as i32;
    let mut lengths = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let mut own = counts.split_off(..members(ctx, op, index).len())?;
        lengths.push(total(own));
        match group.arity {
            Arity::One if total(own) != 1 => return None,
            Arity::Optional if total(own) > 1 => return None,
            Arity::Nested(slot) => {
                let lists = op.slot(ctx, slot)?.as_slice::<i32>(ctx)?.iter();
                sizes.push((
                    slot,
                    lists.map(|&len| own.split_off(..len as usize).map(total)).collect::<Option<_>>()?,
                ));
            }
            _ => {}
        }
    }
    if let Sizing::Slot(slot) = sizing {
        sizes.push((slot, lengths));
        return Some(());
    }
    let mut open = groups.iter().zip(&lengths).filter(|(group, _)| group.arity != Arity::One).map(|it| it.1);
    open.next().is_none_or(|first| open.all(|length| length == first)).then_some(())
}
