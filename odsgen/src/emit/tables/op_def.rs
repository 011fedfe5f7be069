//! The static descriptor of an op.

use std::fmt::Display;

use super::{Code, Emitter, Quoted, commas, put};
use crate::model::{Arity, Deduction, Group, Op, OpClass, Part, Presence, Role, Slot, Trait};

impl Emitter<'_> {
    pub(super) fn op_def(&self, code: &mut Code, op: &Op, index: usize) {
        put!(code, "static DEF_{}: rt::OpDef = rt::OpDef {{", op.rust_name);
        put!(code, "name: {}, cpp_name: {}, index: {index},", Quoted(&op.name), Quoted(&op.cpp_name));
        field(code, "operands", op.operands.iter().map(|values| self.group(values)));
        field(code, "results", op.results.iter().map(|values| self.group(values)));
        field(code, "attributes", op.attributes.iter().map(|slot| self.slot(slot)));
        field(code, "regions", op.regions.iter().map(|group| self.group(group)));
        field(code, "successors", op.successors.iter().map(|group| self.group(group)));
        for (name, slot) in [("operand_sizing", op.operand_sizes), ("result_sizing", op.result_sizes)] {
            if let Some(slot) = slot {
                put!(code, "{name}: rt::Sizing::Slot({slot}),");
            }
        }
        field(code, "deductions", self.builder_deductions(op).iter().map(|it| self.deduction(it)));
        if !op.flags.is_empty() {
            put!(code, "flags: rt::flags!({}),", op.flags.join(" "));
        }
        field(code, "traits", op.traits.iter().map(|it| self.op_trait(it)));
        field(code, "interfaces", self.interface_entries(&op.rust_name, &op.extras).iter());
        field(code, "result_names", op.result_names.iter().map(|name| Quoted(name)));
        if let Some(dialect) = &op.default_dialect {
            put!(code, "default_dialect: {},", Quoted(dialect));
        }
        if let Some(format) = &op.format {
            put!(code, "format: rt::Option::Some({}),", self.op_format(format));
        }
        if let Some(math) = &op.comprehension {
            super::comprehension::descriptor(code, math);
        }
        if !op.hooks.is_empty() || op.comprehension.is_some() {
            let base = if op.comprehension.is_some() { "COMPREHENSION" } else { "NONE" };
            let hooks: String =
                op.hooks.iter().map(|&(field, id)| format!("{field}: {}, ", self.hook_text(id))).collect();
            put!(code, "hooks: &rt::OpHooks {{ {hooks}..rt::OpHooks::{base} }},");
        }
        put!(code, "..rt::OpDef::EMPTY");
        put!(code, "}};");
    }

    fn group(&self, group: &Group) -> String {
        let (name, constraint) = (Quoted(&group.name.ods), self.constraint(group.constraint));
        match group.arity {
            Arity::One => format!("rt::one({name}, {constraint})"),
            Arity::Optional => format!("rt::optional({name}, {constraint})"),
            Arity::Variadic => format!("rt::variadic({name}, {constraint})"),
            Arity::Nested(slot) => format!("rt::nested({name}, {constraint}, {slot})"),
        }
    }

    fn slot(&self, slot: &Slot) -> String {
        let kind = if slot.role == Role::Property { "property" } else { "attribute" };
        let presence = match &slot.presence {
            Presence::Required => String::new(),
            Presence::Optional => ".optional()".to_owned(),
            Presence::Filled(value) => format!(".filled(&{})", self.expr(value)),
            Presence::Implied(value) => format!(".implied(&{})", self.expr(value)),
        };
        let (storage, constraint) = (self.storage(&slot.storage), self.constraint(slot.constraint));
        format!("rt::{kind}({}, {storage}, {constraint}){presence}", Quoted(&slot.name.ods))
    }

    pub fn deduction(&self, deduction: &Deduction) -> String {
        match deduction {
            Deduction::Fixed(ty) => format!("rt::Deduction::Fixed(&{})", self.expr(ty)),
            Deduction::Same(from) => format!("rt::Deduction::Same({})", part(*from)),
            Deduction::Elements(from) => format!("rt::Deduction::Elements({})", part(*from)),
            Deduction::Transform(from, by) => {
                format!("rt::Deduction::Transform({}, &{})", part(*from), self.expr(by))
            }
        }
    }

    fn op_trait(&self, it: &Trait) -> String {
        let class = |class: &OpClass| match class {
            OpClass::Op(name) => format!("rt::OpClass::Op({})", Quoted(name)),
            OpClass::Cpp(name) => format!("rt::OpClass::Cpp({})", Quoted(name)),
        };
        match it {
            Trait::Builtin(name) => format!("rt::Trait::{name}"),
            Trait::HasParent(parents) => {
                format!("rt::Trait::HasParent(&[{}])", commas(parents.iter().map(class)))
            }
            Trait::ImplicitTerminator(op) => format!("rt::Trait::ImplicitTerminator({})", class(op)),
            Trait::SameTypes(parts) => {
                format!("rt::Trait::SameTypes(&[{}])", commas(parts.iter().copied().map(part)))
            }
            Trait::Predicate(constraint) => format!("rt::Trait::Predicate({})", self.constraint(*constraint)),
            Trait::Native(hook, name, arguments) => {
                format!(
                    "rt::Trait::Native({}, {}, {})",
                    Quoted(name),
                    Quoted(arguments),
                    self.hook_text(*hook)
                )
            }
        }
    }
}

pub(super) fn part(part: Part) -> String {
    format!("rt::Part::{part:?}")
}

/// A slice field of the descriptor, unless it is empty.
pub(super) fn field(code: &mut Code, name: &str, items: impl ExactSizeIterator<Item = impl Display>) {
    if items.len() > 0 {
        code.list(&format!("{name}: &["), items, "],");
    }
}
