//! Verifies an op against what its definition declares.

use easy_ext::ext;

use super::segments::sizes;
use super::{Arity, ConstraintChecks, Group, OpDef, Presence, Sizing, Slot, Store, TraitChecks, dispatch};
use crate::context::implied;
use crate::context::linked::Inference;
use crate::{Attr, Context, Diagnostic, Op, Result, Type, Value};

/// The checks of an op that are certain to pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needless {
    /// All counts, and the constraints of slots, operands and results.
    pub signature: bool,
    /// A bit for each of the first traits.
    pub traits: u16,
    /// The constraints of regions and successors.
    pub edges: bool,
    pub interfaces: bool,
    /// Those of [`OpChecks::verify_regions`].
    pub after_regions: bool,
}

#[ext(OpChecks)]
pub(crate) impl OpDef {
    /// Checks all that needs no nested op to be valid: counts, then constraints, traits, interfaces,
    /// inferred types and the hook, each of which may rely on those before it.
    #[inline(always)]
    fn verify(&'static self, ctx: &Context, op: Op, needless: Needless) -> Result<()> {
        if !needless.signature {
            self.verify_inputs(ctx, op)?;
            self.check_regions(ctx, op)?;
            self.check_values(ctx, op, "result", self.results, self.result_sizing, op.results(ctx))?;
        } else if !needless.edges {
            self.check_successors(ctx, op)?;
            self.check_regions(ctx, op)?;
        }
        for (it, index) in self.traits.iter().zip(0..) {
            if needless.traits.checked_shr(index).is_none_or(|bits| bits & 1 == 0) {
                it.verify(ctx, op, self)?;
            }
        }
        if let Some(inference) = self.hooks.infer {
            check_inference(ctx, op, inference)?;
        }
        if !needless.interfaces {
            dispatch::verify(op, ctx)?;
        }
        implied(self).map_or(Ok(()), |implied| (implied.verify)(op, ctx))?;
        self.hooks.verify.map_or(Ok(()), |verify| verify(op, ctx))
    }

    /// Checks what may rely on nested ops being valid.
    fn verify_regions(&'static self, ctx: &Context, op: Op) -> Result<()> {
        dispatch::verify_regions(op, ctx)?;
        self.hooks.verify_regions.map_or(Ok(()), |verify| verify(op, ctx))
    }

    /// Gives an op that was made without results those that its hook infers.
    fn infer_results(&'static self, ctx: &mut Context, op: Op) -> Result<()> {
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
        self.check_values(ctx, op, "operand", self.operands, self.operand_sizing, op.operands(ctx))?;
        even_share(ctx, op, "region", self.regions, op.regions(ctx).len())?;
        even_share(ctx, op, "successor", self.successors, op.successors(ctx).len())?;
        self.check_successors(ctx, op)
    }

    #[inline]
    fn check_successors(&'static self, ctx: &Context, op: Op) -> Result<()> {
        check_tail(ctx, op, "successor", self.successors, op.successors(ctx), |it, block| {
            it.constraint.check_block(ctx, block).fails()
        })
    }

    #[inline]
    fn check_regions(&'static self, ctx: &Context, op: Op) -> Result<()> {
        check_tail(ctx, op, "region", self.regions, op.regions(ctx), |it, region| {
            it.constraint.check_region(ctx, region).fails()
        })
    }

    /// Divides operands or results among their groups, and checks each group's size and types.
    #[inline(always)]
    fn check_values(
        &self,
        ctx: &Context,
        op: Op,
        kind: &str,
        groups: &'static [Group],
        sizing: Sizing,
        mut values: &[Value],
    ) -> Result<()> {
        let (stored, share) = match sizing {
            Sizing::Even => (&[][..], even_share(ctx, op, kind, groups, values.len())?),
            Sizing::Slot(slot) => {
                (self.checked_sizes(ctx, op, slot, Some(groups.len()), values.len(), kind)?, 0)
            }
        };
        for (index, group) in groups.iter().enumerate() {
            let even = if group.arity == Arity::One { 1 } else { share };
            let size = stored.get(index).map_or(even, |&size| size as usize);
            match group.arity {
                Arity::One if size != 1 => return Err(wrong_size(ctx, op, kind, group, index, size)),
                Arity::Optional if size > 1 => return Err(wrong_size(ctx, op, kind, group, index, size)),
                Arity::Nested(slot) => _ = self.checked_sizes(ctx, op, slot, None, size, kind)?,
                _ => {}
            }
            for (position, value) in values.split_off(..size).unwrap_or_default().iter().enumerate() {
                let ty = value.ty(ctx);
                if group.constraint.check_type_in(ctx, op, ty).fails() {
                    return Err(wrong_type(ctx, op, &member(kind, group, index, position), group, ty));
                }
            }
        }
        Ok(())
    }

    /// The sizes in a slot, if there are `count` of them, none is negative, and they add up to `total`.
    fn checked_sizes<'c>(
        &self,
        ctx: &'c Context,
        op: Op,
        slot: usize,
        count: Option<usize>,
        total: usize,
        kind: &str,
    ) -> Result<&'c [i32]> {
        let (sizes, name) = (sizes(ctx, op, slot), self.attributes[slot].name);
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
}

fn check_inference(ctx: &Context, op: Op, inference: Inference) -> Result<()> {
    let inferred = (inference.infer)(op, ctx)?;
    let actual: crate::TypeList = op.results(ctx).iter().map(|result| result.ty(ctx)).collect();
    if (inference.accepts)(ctx, &inferred, &actual) {
        return Ok(());
    }
    let show =
        |types: &[Type]| types.iter().map(|ty| ty.display(ctx).to_string()).collect::<Vec<_>>().join(", ");
    Err(op.error(
        ctx,
        format!("has the result types ({}), but ({}) are inferred", show(&actual), show(&inferred)),
    ))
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

/// The size of each group that is not [`Arity::One`], when they share equally what the others leave.
#[inline(always)]
fn even_share(ctx: &Context, op: Op, kind: &str, groups: &[Group], total: usize) -> Result<usize> {
    let open = groups.iter().filter(|group| group.arity != Arity::One).count();
    match (total.checked_sub(groups.len() - open), open) {
        (Some(left @ 0), _) | (Some(left), 1) => Ok(left),
        (Some(left), 2..) if left.is_multiple_of(open) => Ok(left / open),
        _ => Err(wrong_count(ctx, op, kind, groups.len() - open, open, total)),
    }
}

#[cold]
fn wrong_count(ctx: &Context, op: Op, kind: &str, fixed: usize, open: usize, total: usize) -> Diagnostic {
    let fault = match open {
        0 => format!("takes {}, but has {total}", counted(fixed, kind)),
        _ if total < fixed => format!("takes at least {}, but has {total}", counted(fixed, kind)),
        _ => format!("has {} for {open} groups that must be equally long", counted(total - fixed, kind)),
    };
    op.error(ctx, fault)
}

#[cold]
fn wrong_size(ctx: &Context, op: Op, kind: &str, group: &Group, index: usize, size: usize) -> Diagnostic {
    let allowed = if group.arity == Arity::One { "exactly" } else { "at most" };
    op.error(ctx, format!("takes {allowed} one {}, but has {size}", label(kind, group, index)))
}

#[cold]
fn wrong_type(ctx: &Context, op: Op, member: &str, group: &Group, ty: Type) -> Diagnostic {
    op.error(
        ctx,
        format!("needs {member} to be {}, but it is `{}`", group.constraint.summary, ty.display(ctx)),
    )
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
