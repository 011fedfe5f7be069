//! Where each group lies in the flat lists of an op's operands and results.

use std::ops::Range;

use super::{Arity, Group, OpDef, Sizing};
use crate::{Attr, Context, Op, OpState, Value};

/// The sizes in a slot: none if it holds anything but an `array<i32>`.
pub(crate) fn sizes(ctx: &Context, op: Op, slot: usize) -> &[i32] {
    op.slot(ctx, slot).and_then(|attr| attr.as_slice(ctx)).unwrap_or(&[])
}

/// The attribute that [`sizes`] reads.
pub(crate) fn sizes_attr(ctx: &Context, sizes: &[i32]) -> Attr {
    Attr::dense_array(ctx, sizes)
}

impl OpState {
    /// Records how many operands each group has, for an op with `AttrSizedOperandSegments`.
    pub fn set_operand_segments(&mut self, ctx: &Context, sizes: &[usize]) {
        let sizes: smallvec::SmallVec<[i32; 8]> = sizes.iter().map(|&size| size as i32).collect();
        self.set_attr(ctx, "operandSegmentSizes", sizes_attr(ctx, &sizes));
    }
}

/// The positions of group `index` among `total` values. On an op that does not verify it may be any range
/// within them.
#[inline]
fn range(
    ctx: &Context,
    op: Op,
    groups: &[Group],
    sizing: Sizing,
    total: usize,
    index: usize,
) -> Range<usize> {
    sized_range(groups, sizing, |slot| sizes(ctx, op, slot), total, index)
}

/// As [`range`], for an op that is yet to be made: `sizes` reads a slot.
#[inline(always)]
pub(crate) fn sized_range<'c>(
    groups: &[Group],
    sizing: Sizing,
    sizes: impl FnOnce(usize) -> &'c [i32],
    total: usize,
    index: usize,
) -> Range<usize> {
    let (start, len) = match sizing {
        Sizing::Even if total == groups.len() => (index, 1),
        Sizing::Even if is_only_last_open(groups) => {
            (index, if groups[index].arity == Arity::One { 1 } else { total })
        }
        Sizing::Even => {
            let open = |groups: &[Group]| groups.iter().filter(|group| group.arity != Arity::One).count();
            let (before, all) = (open(&groups[..index]), open(groups));
            let share = total.saturating_sub(groups.len() - all).checked_div(all).unwrap_or(0);
            (index - before + before * share, if groups[index].arity == Arity::One { 1 } else { share })
        }
        Sizing::Slot(slot) => {
            let mut sizes = sizes(slot).iter().map(|&size| size.max(0) as usize);
            (sizes.by_ref().take(index).sum(), sizes.next().unwrap_or(0))
        }
    };
    start.min(total)..(start + len).min(total)
}

#[inline(always)]
fn is_only_last_open(groups: &[Group]) -> bool {
    groups.iter().rev().skip(1).all(|group| group.arity == Arity::One)
}

#[inline]
#[track_caller]
pub(crate) fn def_of(ctx: &Context, op: Op) -> &'static OpDef {
    op.def(ctx).expect("only a registered op has groups")
}

/// The positions among an op's operands of those of one group.
#[inline]
pub fn operand_range(ctx: &Context, op: Op, index: usize) -> Range<usize> {
    let def = def_of(ctx, op);
    range(ctx, op, def.operands, def.operand_sizing, op.operands(ctx).len(), index)
}

/// The operands of one group.
#[inline]
pub fn operands(ctx: &Context, op: Op, index: usize) -> &[Value] {
    &op.operands(ctx)[operand_range(ctx, op, index)]
}

/// The results of one group.
#[inline]
pub fn results(ctx: &Context, op: Op, index: usize) -> &[Value] {
    let (def, all) = (def_of(ctx, op), op.results(ctx));
    &all[range(ctx, op, def.results, def.result_sizing, all.len(), index)]
}

/// The lists of a `VariadicOfVariadic` operand.
#[derive(Clone)]
pub struct Lists<'c> {
    values: &'c [Value],
    sizes: std::slice::Iter<'c, i32>,
}

/// The operands of one group, as the lists that they form.
pub fn nested_operands(ctx: &Context, op: Op, index: usize) -> Lists<'_> {
    let sizes = match def_of(ctx, op).operands[index].arity {
        Arity::Nested(slot) => sizes(ctx, op, slot),
        _ => &[],
    };
    Lists { values: operands(ctx, op, index), sizes: sizes.iter() }
}

impl<'c> Iterator for Lists<'c> {
    type Item = &'c [Value];

    fn next(&mut self) -> Option<Self::Item> {
        let size = (*self.sizes.next()?).max(0) as usize;
        self.values.split_off(..size.min(self.values.len()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.sizes.size_hint()
    }
}

impl ExactSizeIterator for Lists<'_> {}

/// A variadic operand group under edit. The op's segment sizes follow each change.
///
/// Groups that share `SameVariadicOperandSize` have no stored sizes: resize them with [`set_even_operands`].
pub struct OperandsMut<'c> {
    ctx: &'c mut Context,
    op: Op,
    index: usize,
}

/// One operand group, to edit.
pub fn operands_mut(ctx: &mut Context, op: Op, index: usize) -> OperandsMut<'_> {
    OperandsMut { ctx, op, index }
}

impl OperandsMut<'_> {
    /// The positions of the group among all the op's operands.
    pub fn range(&self) -> Range<usize> {
        operand_range(self.ctx, self.op, self.index)
    }

    /// Appends an operand.
    pub fn push(&mut self, value: Value) {
        self.insert(self.range().len(), value);
    }

    /// Inserts an operand at a position in the group.
    pub fn insert(&mut self, at: usize, value: Value) {
        self.splice(at..at, &[value]);
    }

    /// Erases the operand at a position in the group.
    pub fn remove(&mut self, at: usize) {
        self.splice(at..at + 1, &[]);
    }

    /// Replaces some positions of the group with any number of values.
    ///
    /// # Panics
    /// If the positions are not in the group, or the group cannot change its size alone.
    #[track_caller]
    pub fn splice(&mut self, within: Range<usize>, values: &[Value]) {
        let (group, def) = (self.range(), def_of(self.ctx, self.op));
        let name = def.operands[self.index].name;
        assert!(
            within.start <= within.end && within.end <= group.len(),
            "`{name}` has no operands {within:?}"
        );
        let len = group.len() - within.len() + values.len();
        match def.operand_sizing {
            _ if len == group.len() => {}
            Sizing::Slot(slot) => {
                let mut sizes = sizes(self.ctx, self.op, slot).to_vec();
                sizes.resize(def.operands.len(), 0);
                sizes[self.index] = len as i32;
                let sizes = sizes_attr(self.ctx, &sizes);
                self.op.set_slot(self.ctx, slot, Some(sizes));
            }
            Sizing::Even => assert!(
                def.operands.iter().filter(|group| group.arity != Arity::One).count() < 2,
                "`{name}` is as long as the other groups of `{}`: resize all with `set_even_operands`",
                def.name
            ),
        }
        self.op.splice_operands(self.ctx, group.start + within.start..group.start + within.end, values);
    }
}

/// Replaces the operands of one group.
#[track_caller]
pub(super) fn replace_group(ctx: &mut Context, op: Op, index: usize, values: &[Value]) {
    let mut group = operands_mut(ctx, op, index);
    group.splice(0..group.range().len(), values);
}

/// Erases the operands at some positions among all of an op's, and shortens the groups and lists that held them.
pub(crate) fn erase_operands(ctx: &mut Context, op: Op, is_erased: impl Fn(usize) -> bool) {
    let def = def_of(ctx, op);
    let shortened = |slot: usize, mut start: usize| {
        let lengths = sizes(ctx, op, slot).iter().map(|&length| {
            start += length as usize;
            (start - length as usize..start).filter(|&at| !is_erased(at)).count() as i32
        });
        (slot, sizes_attr(ctx, &lengths.collect::<Vec<_>>()))
    };
    let nested = def.operands.iter().enumerate().filter_map(|(index, group)| match group.arity {
        Arity::Nested(slot) => Some(shortened(slot, operand_range(ctx, op, index).start)),
        _ => None,
    });
    let mut slots: Vec<_> = nested.collect();
    if let Sizing::Slot(slot) = def.operand_sizing {
        slots.push(shortened(slot, 0));
    }
    let kept = op.operands(ctx).iter().enumerate().filter(|&(at, _)| !is_erased(at));
    let kept: Vec<_> = kept.map(|(_, &value)| value).collect();
    op.set_operands(ctx, &kept);
    slots.into_iter().for_each(|(slot, lengths)| op.set_slot(ctx, slot, Some(lengths)));
}

/// Replaces the lists of a `VariadicOfVariadic` operand.
pub(super) fn replace_lists(ctx: &mut Context, op: Op, index: usize, lists: &[&[Value]]) {
    replace_group(ctx, op, index, &lists.concat());
    if let Arity::Nested(slot) = def_of(ctx, op).operands[index].arity {
        let sizes: Vec<_> = lists.iter().map(|list| list.len() as i32).collect();
        let sizes = sizes_attr(ctx, &sizes);
        op.set_slot(ctx, slot, Some(sizes));
    }
}

/// Replaces, in order, all the variadic and optional operand groups of an op with `SameVariadicOperandSize`.
///
/// # Panics
/// Unless there is one list for each such group, and all are equally long.
#[track_caller]
pub fn set_even_operands(ctx: &mut Context, op: Op, lists: &[&[Value]]) {
    let def = def_of(ctx, op);
    let open = def.operands.iter().filter(|group| group.arity != Arity::One).count();
    let is_even = lists.len() == open && lists.iter().all(|list| list.len() == lists[0].len());
    assert!(is_even && def.operand_sizing == Sizing::Even, "`{}` needs {open} lists of one length", def.name);
    let mut lists = lists.iter().copied();
    let groups = def.operands.iter().enumerate().filter_map(|(index, group)| match group.arity {
        Arity::One => Some(operands(ctx, op, index)),
        _ => lists.next(),
    });
    let values: Vec<_> = groups.flatten().copied().collect();
    op.splice_operands(ctx, 0..op.operands(ctx).len(), &values);
}
