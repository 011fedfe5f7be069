//! Verifies an op against what its definition declares.

use super::segments::{operands, results, sizes};
use super::{Arity, Group, OpDef, Presence, Sizing, Slot};
use crate::{Attr, Context, Op, Result, Type, Value, interfaces};

impl OpDef {
    /// Checks all that needs no nested op to be valid: counts, then constraints, traits, interfaces,
    /// inferred types and the hook, each of which may rely on those before it.
    pub fn verify(&'static self, ctx: &Context, op: Op) -> Result<()> {
        self.verify_inputs(ctx, op)?;
        check_tail(ctx, op, "region", self.regions, op.regions(ctx), |it, region| {
            it.constraint.check_region(ctx, region).fails()
        })?;
        let all = op.results(ctx);
        self.check_counts(ctx, op, "result", self.results, self.result_sizing, all.len())?;
        check_types(ctx, op, "result", self.results, |index| results(ctx, op, index))?;
        self.traits.iter().try_for_each(|it| it.verify(ctx, op, self))?;
        self.check_inference(ctx, op)?;
        interfaces::verify(op, self, ctx)?;
        self.hooks.verify.map_or(Ok(()), |verify| verify(op, ctx))
    }

    /// Checks what may rely on nested ops being valid.
    pub fn verify_regions(&'static self, ctx: &Context, op: Op) -> Result<()> {
        interfaces::verify_regions(op, self, ctx)?;
        self.hooks.verify_regions.map_or(Ok(()), |verify| verify(op, ctx))
    }

    /// Gives an op that was made without results those that its hook infers.
    pub fn infer_results(&'static self, ctx: &mut Context, op: Op) -> Result<()> {
        let inference =
            self.hooks.infer.ok_or_else(|| op.error(ctx, "has no hook to infer its result types"))?;
        self.verify_inputs(ctx, op)?;
        let types = (inference.infer)(op, ctx)?;
        op.set_result_types(ctx, &types);
        Ok(())
    }

    /// The counts and constraints of all but the results and the contents of regions, which a builder fills later.
    fn verify_inputs(&'static self, ctx: &Context, op: Op) -> Result<()> {
        for (slot, &attr) in self.attributes.iter().zip(op.slots(ctx)) {
            check_slot(ctx, op, slot, attr)?;
        }
        self.check_counts(ctx, op, "operand", self.operands, self.operand_sizing, op.operands(ctx).len())?;
        check_types(ctx, op, "operand", self.operands, |index| operands(ctx, op, index))?;
        let (regions, successors) = (op.regions(ctx), op.successors(ctx));
        self.check_counts(ctx, op, "region", self.regions, Sizing::Even, regions.len())?;
        self.check_counts(ctx, op, "successor", self.successors, Sizing::Even, successors.len())?;
        check_tail(ctx, op, "successor", self.successors, successors, |it, block| {
            it.constraint.check_block(ctx, block).fails()
        })
    }

    #[inline]
    fn check_counts(
        &self,
        ctx: &Context,
        op: Op,
        kind: &str,
        groups: &[Group],
        sizing: Sizing,
        total: usize,
    ) -> Result<()> {
        match sizing {
            Sizing::Even if total == groups.len() && groups.iter().all(|group| group.arity == Arity::One) => {
                Ok(())
            }
            _ => self.check_sizes(ctx, op, kind, groups, sizing, total),
        }
    }

    fn check_sizes(
        &self,
        ctx: &Context,
        op: Op,
        kind: &str,
        groups: &[Group],
        sizing: Sizing,
        total: usize,
    ) -> Result<()> {
        let open = groups.iter().filter(|group| group.arity != Arity::One).count();
        let fixed = groups.len() - open;
        let stored = match sizing {
            Sizing::Even if total < fixed || open == 0 && total > fixed => {
                let least = if open == 0 { "" } else { "at least " };
                return Err(op.error(ctx, format!("takes {least}{}, but has {total}", counted(fixed, kind))));
            }
            Sizing::Even if open > 1 && !(total - fixed).is_multiple_of(open) => {
                let have = counted(total - fixed, kind);
                return Err(op.error(ctx, format!("has {have} for {open} groups that must be equally long")));
            }
            Sizing::Even => None,
            Sizing::Slot(slot) => Some(self.checked_sizes(ctx, op, slot, Some(groups.len()), total, kind)?),
        };
        for (index, group) in groups.iter().enumerate() {
            let even = if group.arity == Arity::One { 1 } else { (total - fixed.min(total)) / open };
            let size = stored.map_or(even, |sizes| sizes[index] as usize);
            let allowed = match group.arity {
                Arity::One if size != 1 => "exactly",
                Arity::Optional if size > 1 => "at most",
                Arity::Nested(slot) => {
                    self.checked_sizes(ctx, op, slot, None, size, kind)?;
                    continue;
                }
                _ => continue,
            };
            return Err(
                op.error(ctx, format!("takes {allowed} one {}, but has {size}", label(kind, group, index)))
            );
        }
        Ok(())
    }

    /// The sizes in a slot, if there are `count` of them, none is negative, and they add up to `total`.
    fn checked_sizes<'c>(
        &self,
        ctx: &'c Context,
        op: Op,
        slot: u16,
        count: Option<usize>,
        total: usize,
        kind: &str,
    ) -> Result<&'c [i32]> {
        let (sizes, name) = (sizes(ctx, op, slot), self.attributes[usize::from(slot)].name);
        let sum: i64 = sizes.iter().map(|&size| i64::from(size)).sum();
        let fault = match count.filter(|&count| count != sizes.len()) {
            Some(count) => format!("needs {} in `{name}`, but has {}", counted(count, "size"), sizes.len()),
            None if sizes.iter().any(|&size| size < 0) => format!("has a negative size in `{name}`"),
            None if sum != total as i64 => {
                format!("has {} where `{name}` adds up to {sum}", counted(total, kind))
            }
            None => return Ok(sizes),
        };
        Err(op.error(ctx, fault))
    }

    fn check_inference(&self, ctx: &Context, op: Op) -> Result<()> {
        let Some(inference) = self.hooks.infer else { return Ok(()) };
        let inferred = (inference.infer)(op, ctx)?;
        let actual: Vec<_> = op.results(ctx).iter().map(|result| result.ty(ctx)).collect();
        if (inference.accepts)(ctx, &inferred, &actual) {
            return Ok(());
        }
        let show = |types: &[Type]| {
            types.iter().map(|ty| ty.display(ctx).to_string()).collect::<Vec<_>>().join(", ")
        };
        Err(op.error(
            ctx,
            format!("has the result types ({}), but ({}) are inferred", show(&actual), show(&inferred)),
        ))
    }
}

#[inline]
fn check_slot(ctx: &Context, op: Op, slot: &'static Slot, attr: Option<Attr>) -> Result<()> {
    let fits = |attr| {
        (!slot.is_property || slot.storage.accepts(ctx, attr))
            && !slot.constraint.check_attr_in(ctx, op, attr).fails()
    };
    match attr {
        Some(attr) if !fits(attr) => Err(op.error(
            ctx,
            format!(
                "needs `{}` to be {}, but it is {}",
                slot.name,
                slot.constraint.summary,
                attr.display(ctx)
            ),
        )),
        None if matches!(slot.presence, Presence::Required) => {
            Err(op.error(ctx, format!("lacks the attribute `{}` ({})", slot.name, slot.constraint.summary)))
        }
        _ => Ok(()),
    }
}

#[inline]
fn check_types<'c>(
    ctx: &'c Context,
    op: Op,
    kind: &str,
    groups: &'static [Group],
    values: impl Fn(usize) -> &'c [Value],
) -> Result<()> {
    for (index, group) in groups.iter().enumerate() {
        for (position, value) in values(index).iter().enumerate() {
            let ty = value.ty(ctx);
            if group.constraint.check_type_in(ctx, op, ty).fails() {
                let (member, summary) = (member(kind, group, index, position), group.constraint.summary);
                return Err(
                    op.error(ctx, format!("needs {member} to be {summary}, but it is `{}`", ty.display(ctx)))
                );
            }
        }
    }
    Ok(())
}

/// Checks regions or successors, of which the last group takes all that are left.
#[inline]
fn check_tail<T: Copy>(
    ctx: &Context,
    op: Op,
    kind: &str,
    groups: &'static [Group],
    members: &[T],
    fails: impl Fn(&'static Group, T) -> bool,
) -> Result<()> {
    for (position, &it) in members.iter().enumerate() {
        let index = position.min(groups.len() - 1);
        let group = &groups[index];
        if fails(group, it) {
            let member = member(kind, group, index, position - index);
            return Err(op.error(ctx, format!("needs {member} to be {}", group.constraint.summary)));
        }
    }
    Ok(())
}

/// ``operand `lhs` ``, or `operand #0` if it has no name.
pub(super) fn label(kind: &str, group: &Group, index: usize) -> String {
    if group.name.is_empty() { format!("{kind} #{index}") } else { format!("{kind} `{}`", group.name) }
}

#[cold]
fn member(kind: &str, group: &Group, index: usize, position: usize) -> String {
    match group.arity {
        Arity::One | Arity::Optional => label(kind, group, index),
        _ => format!("member {position} of {}", label(kind, group, index)),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
