//! The handle of an op, with its accessors and setters.

use super::{Code, Emitter, put};
use crate::model::{Arity, Group, Op, Presence, Slot, Subject};
use crate::{Hooks, markdown};

impl Emitter<'_> {
    pub(super) fn op(&self, code: &mut Code, op: &Op, index: usize) {
        let name = &op.rust_name;
        code.blank();
        op_doc(code, op);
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

fn op_doc(code: &mut Code, op: &Op) {
    let colon = if op.doc.summary.is_empty() { "" } else { ": " };
    code.doc_line(&markdown::inline(&format!("`{}`{colon}{}", op.name, op.doc.summary)));
    code.doc_line("");
    if !op.doc.description.is_empty() {
        code.doc_text(&op.doc.description);
        code.doc_line("");
    }
    if !op.syntax.is_empty() {
        let mut block = "Syntax:\n".to_owned();
        markdown::code_block(&mut block, "text", &[&op.syntax]);
        block.lines().for_each(|line| code.doc_line(line));
        code.doc_line("");
    }
    if !op.trait_names.is_empty() {
        code.doc_line(&format!("Traits: {}.", markdown::inline(&op.trait_names.join("; "))));
        code.doc_line("");
    }
    code.doc_line(&markdown::inline(&format!("Defined at `{}`.", op.doc.origin)));
}

fn part_doc(code: &mut Code, kind: &str, name: &str, summary: &str) {
    let colon = if summary.is_empty() { "" } else { ": " };
    code.doc_line(&format!("The {kind} `{name}`{colon}{}", markdown::inline(summary)));
}

/// The runtime names its accessors after the kind and the arity: `operand`, `optional_operand`, `operands`.
fn getter(code: &mut Code, group: &Group, index: usize, kind: &str, member: &str) {
    let name = &group.name.rust;
    part_doc(code, kind, name, &group.summary);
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
    part_doc(code, "attribute", name, &slot.summary);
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
