//! The handle of an op, with its accessors and setters.

use super::{Code, Emitter, put};
use crate::model::{Arity, Group, Op, Presence, Slot, Subject};
use crate::{Hooks, facts, markdown};

impl Emitter<'_> {
    pub(super) fn op(&self, code: &mut Code, op: &Op, index: usize) {
        let name = &op.rust_name;
        code.blank();
        code.doc_definition(Some(&op.name), &op.doc, &[facts::op_syntax(op), facts::traits(&op.trait_names)]);
        put!(code, "#[derive(Clone, Copy)] pub struct {name} {{ base: ir::Op }}");
        put!(code, "rt::op!({name}, DEF_{name});");
        self.op_def(code, op, index);
        put!(code, "impl {name} {{");
        self.build(code, op);
        for (index, operand) in op.operands.iter().enumerate() {
            getter(code, operand, index, "operand", "Value");
            operand_setters(code, operand, index);
        }
        if let Some(math) = &op.comprehension {
            super::comprehension::accessors(code, math);
        }
        for (index, slot) in op.attributes.iter().enumerate().filter(|(_, slot)| !slot.is_sizes) {
            slot_accessors(code, slot, index, self.hooks);
        }
        for (index, result) in op.results.iter().enumerate() {
            getter(code, result, index, "result", "Value");
        }
        for (index, region) in op.regions.iter().enumerate() {
            getter(code, region, index, "region", "Region");
        }
        for (index, successor) in op.successors.iter().enumerate() {
            getter(code, successor, index, "successor", "Block");
        }
        put!(code, "}}");
        self.draft(code, op);
        self.extras(code, name, Subject::Op, &op.extras);
    }
}

/// The runtime names its accessors after the kind and the arity: `operand`, `optional_operand`, `operands`.
fn getter(code: &mut Code, group: &Group, index: usize, kind: &str, member: &str) {
    let name = &group.name.rust;
    let colon = if group.summary.is_empty() { "" } else { ": " };
    code.doc_line(&format!("The {kind} `{name}`{colon}{}", markdown::inline(&group.summary)));
    let (lifetime, borrow, ty, function) = match group.arity {
        Arity::One => ("", "&", format!("ir::{member}"), kind.to_owned()),
        Arity::Optional => ("", "&", format!("rt::Option<ir::{member}>"), format!("optional_{kind}")),
        Arity::Variadic => ("", "&", format!("&[ir::{member}]"), format!("{kind}s")),
        Arity::Nested(_) => ("<'c>", "&'c ", "rt::Lists<'c>".to_owned(), format!("nested_{kind}s")),
    };
    put!(
        code,
        "#[inline] pub fn {name}{lifetime}(self, ctx: {borrow}ir::Context) -> {ty} {{ rt::{function}(ctx, self.base, {index}) }}"
    );
}

fn operand_setters(code: &mut Code, group: &Group, index: usize) {
    let (setter, name) = (group.name.setter(), &group.name.rust);
    let (ty, function, value) = match group.arity {
        Arity::One => ("ir::Value", "set_operands", "&[value]"),
        Arity::Optional => ("rt::Option<ir::Value>", "set_operands", "value.as_slice()"),
        Arity::Variadic => ("&[ir::Value]", "set_operands", "value"),
        Arity::Nested(_) => ("&[&[ir::Value]]", "set_nested_operands", "value"),
    };
    code.doc_line(&format!("Replaces `{name}`."));
    put!(
        code,
        "#[inline] pub fn {setter}(self, ctx: &mut ir::Context, value: {ty}) {{ rt::{function}(ctx, self.base, {index}, {value}) }}"
    );
    if group.arity == Arity::Variadic {
        code.doc_line(&format!("`{name}`, to append to or erase from."));
        put!(
            code,
            "#[inline] pub fn {}(self, ctx: &mut ir::Context) -> rt::OperandsMut<'_> {{ rt::operands_mut(ctx, self.base, {index}) }}",
            group.name.editor()
        );
    }
}

fn slot_accessors(code: &mut Code, slot: &Slot, index: usize, hooks: Hooks) {
    let (name, storage) = (&slot.name.rust, &slot.storage);
    let is_optional = match &slot.presence {
        Presence::Required => false,
        Presence::Optional => true,
        Presence::Filled(value) | Presence::Implied(value) => hooks == Hooks::Optional && value.calls_hook(),
    };
    let wrap = |ty: String| if is_optional { format!("rt::Option<{ty}>") } else { ty };
    let function = if is_optional { "optional_value" } else { "value" };
    let (lifetime, borrow) = if storage.borrows() { ("<'c>", "&'c ") } else { ("", "&") };
    let colon = if slot.summary.is_empty() { "" } else { ": " };
    let (presence, summary) = (facts::presence(slot), markdown::inline(&slot.summary));
    code.doc_line(&format!("The attribute `{name}` ({presence}){colon}{summary}"));
    put!(
        code,
        "#[inline] pub fn {name}{lifetime}(self, ctx: {borrow}ir::Context) -> {} {{ rt::{function}(ctx, self.base, {index}) }}",
        wrap(storage.getter_type())
    );
    code.doc_line(&format!("Replaces `{name}`."));
    put!(
        code,
        "#[inline] pub fn {}(self, ctx: &mut ir::Context, value: {}) {{ rt::set_value(ctx, self.base, {index}, value.into()) }}",
        slot.name.setter(),
        wrap(storage.argument_type())
    );
}
