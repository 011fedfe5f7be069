//! What generated accessors call. Each takes the position of a group or slot in the op's descriptor.
//!
//! An op that verifies has all that its definition requires. On one that lacks it, these panic with its name.

use super::segments::{self, def_of, operands, results};
use super::{Conversion, Evaluate, FromAttr, Literal, OpDef, Part, SlotDefaults, Store, Val};
use crate::{AsContext, Attr, Block, Context, Op, Region, Type, Value};

#[cold]
#[track_caller]
fn lacks(ctx: &Context, op: Op, kind: &str, index: usize) -> ! {
    panic!("this `{}` does not verify: it has no valid {kind} {index}", op.name(ctx))
}

/// The one operand of a group.
#[inline]
#[track_caller]
pub fn operand(ctx: &Context, op: Op, index: usize) -> Value {
    optional_operand(ctx, op, index).unwrap_or_else(|| lacks(ctx, op, "operand", index))
}

/// The operand of a group, if it has one.
#[inline]
pub fn optional_operand(ctx: &Context, op: Op, index: usize) -> Option<Value> {
    operands(ctx, op, index).first().copied()
}

/// The one result of a group.
#[inline]
#[track_caller]
pub fn result(ctx: &Context, op: Op, index: usize) -> Value {
    optional_result(ctx, op, index).unwrap_or_else(|| lacks(ctx, op, "result", index))
}

/// The result of a group, if it has one.
#[inline]
pub fn optional_result(ctx: &Context, op: Op, index: usize) -> Option<Value> {
    results(ctx, op, index).first().copied()
}

/// One region.
#[inline]
#[track_caller]
pub fn region(ctx: &Context, op: Op, index: usize) -> Region {
    regions(ctx, op, index).first().copied().unwrap_or_else(|| lacks(ctx, op, "region", index))
}

/// The regions of the variadic group, which is the last.
#[inline]
pub fn regions(ctx: &Context, op: Op, index: usize) -> &[Region] {
    op.regions(ctx).get(index..).unwrap_or(&[])
}

/// One successor.
#[track_caller]
pub fn successor(ctx: &Context, op: Op, index: usize) -> Block {
    successors(ctx, op, index).first().copied().unwrap_or_else(|| lacks(ctx, op, "successor", index))
}

/// The successors of the variadic group, which is the last.
pub fn successors(ctx: &Context, op: Op, index: usize) -> &[Block] {
    op.successors(ctx).get(index..).unwrap_or(&[])
}

/// The attribute in a slot, or else its default.
#[inline]
pub fn attr_or_default(ctx: &Context, op: Op, index: usize) -> Option<Attr> {
    op.slot(ctx, index).or_else(|| def_of(ctx, op).attributes[index].default(ctx))
}

/// The attribute in a slot that is required or has a default.
#[track_caller]
pub fn attr(ctx: &Context, op: Op, index: usize) -> Attr {
    attr_or_default(ctx, op, index).unwrap_or_else(|| lacks(ctx, op, "attribute", index))
}

/// The Rust value of a slot that is required or has a default.
#[inline]
#[track_caller]
pub fn value<'c, T: FromAttr<'c>>(ctx: &'c Context, op: Op, index: usize) -> T {
    // An absent unit attribute reads as false.
    let is_unit = || matches!(def_of(ctx, op).attributes[index].storage, super::Storage::Unit);
    optional_value(ctx, op, index)
        .or_else(|| T::from_attr(ctx, is_unit().then_some(Attr::bool(false))?))
        .unwrap_or_else(|| lacks(ctx, op, "attribute", index))
}

/// The Rust value of a slot, if it has one.
#[inline]
pub fn optional_value<'c, T: FromAttr<'c>>(ctx: &'c Context, op: Op, index: usize) -> Option<T> {
    T::from_attr(ctx, attr_or_default(ctx, op, index)?)
}

/// Like [`value`], through the slot's `convertFromStorage`.
#[track_caller]
pub fn converted_value<'c, T: FromAttr<'c>>(ctx: &'c Context, op: Op, index: usize) -> T {
    optional_converted_value(ctx, op, index).unwrap_or_else(|| lacks(ctx, op, "attribute", index))
}

/// Like [`optional_value`], through the slot's `convertFromStorage`.
pub fn optional_converted_value<'c, T: FromAttr<'c>>(ctx: &'c Context, op: Op, index: usize) -> Option<T> {
    let Conversion { value, read, .. } = conversion(def_of(ctx, op), index)?;
    let converted = (*read)?.evaluate(ctx, Val::Attr(attr_or_default(ctx, op, index)?));
    T::from_attr(ctx, value.store(ctx, converted.to_literal(ctx)?)?)
}

#[inline]
fn conversion(def: &OpDef, index: usize) -> Option<&'static Conversion> {
    def.conversions.iter().find(|(slot, _)| *slot == index).map(|(_, it)| it)
}

/// The attribute that a slot has for a Rust value, which goes through its `constBuilderCall`.
#[inline]
pub(crate) fn slot_attr(ctx: &Context, def: &OpDef, index: usize, mut given: Literal) -> Option<Attr> {
    if let Some(Conversion { value, make: Some(make), .. }) = conversion(def, index) {
        given = make.evaluate(ctx, Val::Attr(value.store(ctx, given)?)).to_literal(ctx)?;
    }
    def.attributes[index].storage.store(ctx, given)
}

/// Replaces the one operand of a group.
#[inline]
#[track_caller]
pub fn set_operand(ctx: &mut impl AsContext, op: Op, index: usize, value: Value) {
    set_operands(ctx, op, index, &[value]);
}

/// Replaces or removes the operand of a group.
#[inline]
#[track_caller]
pub fn set_optional_operand(ctx: &mut impl AsContext, op: Op, index: usize, value: Option<Value>) {
    set_operands(ctx, op, index, value.as_slice());
}

/// Replaces the operands of a group.
#[inline]
#[track_caller]
pub fn set_operands(ctx: &mut impl AsContext, op: Op, index: usize, values: &[Value]) {
    segments::replace_group(ctx.as_context(), op, index, values);
}

/// Replaces the lists of a `VariadicOfVariadic` operand.
#[inline]
pub fn set_nested_operands(ctx: &mut impl AsContext, op: Op, index: usize, lists: &[&[Value]]) {
    segments::replace_lists(ctx.as_context(), op, index, lists);
}

/// Stores a Rust value in a slot.
#[inline]
pub fn set_value(ctx: &mut impl AsContext, op: Op, index: usize, value: impl Into<Literal>) {
    set_literal(ctx.as_context(), op, index, value.into());
}

fn set_literal(ctx: &mut Context, op: Op, index: usize, value: Literal) {
    let attr = slot_attr(ctx, def_of(ctx, op), index, value);
    op.set_slot(ctx, index, attr);
}

/// The values of an operand or result group; none for a slot.
#[inline]
pub(crate) fn part_values(ctx: &Context, op: Op, part: Part) -> &[Value] {
    match part {
        Part::Operand(index) => operands(ctx, op, index),
        Part::Result(index) => results(ctx, op, index),
        Part::Attr(_) => &[],
    }
}

/// The type of a part's first value, or that of the attribute in it, or the type that this attribute holds.
#[inline]
pub(crate) fn part_type(ctx: &Context, op: Op, part: Part) -> Option<Type> {
    match part {
        Part::Attr(index) => attr_or_default(ctx, op, index).and_then(|it| attr_type(ctx, it)),
        _ => part_values(ctx, op, part).first().map(|value| value.ty(ctx)),
    }
}

/// The type of an attribute, or the type that it holds.
pub(crate) fn attr_type(ctx: &Context, attr: Attr) -> Option<Type> {
    attr.ty(ctx).or(attr.as_type(ctx))
}
