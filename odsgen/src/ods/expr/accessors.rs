//! The names that definitions give: the parts of an op, and the parameters of a type or attribute.

use std::mem;

use super::classes::{enum_class, parameters};
use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Want};
use crate::cpp::{Node, Path};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Expr, Func, Group, Kind, Op, Presence, Role, Storage};
use crate::source::Span;
use crate::tablegen::Record;

/// The variable that holds a type or attribute in the predicates of its own definition.
pub(super) const INSTANCE: &str = "$instance";

impl<'r> Translator<'_, 'r> {
    /// `$name`. As in MLIR, that of an attribute or a property is a call of its getter.
    pub(super) fn named_value(&mut self, name: &str) -> Translated<'r> {
        let part = self.named_part(name);
        let (Expr::Slot(index), Some(op)) = (&part.expr, self.op) else { return Ok(part) };
        let slot = &op.attributes[*index];
        // Any other attribute stands for its value already.
        let has_value = matches!(
            slot.storage,
            Storage::Unit
                | Storage::Bool
                | Storage::Int(..)
                | Storage::Index
                | Storage::WideInt
                | Storage::F32
                | Storage::F64
                | Storage::Typed(_)
                | Storage::Str
                | Storage::Enum(..)
                | Storage::EnumAttr(..)
        );
        if !has_value && slot.role != Role::Property {
            return Ok(part);
        }
        Ok(Typed { attr: Some(part.clone().into()), ..self.getter(*index, op)? })
    }

    /// What the getter of an attribute or property gives.
    fn getter(&mut self, index: usize, op: &Op) -> Translated<'r> {
        let slot = &op.attributes[index];
        if slot.role == Role::Property {
            return Ok(self.stored(Expr::Slot(index), &slot.cpp.value_type, true));
        }
        let mut attr = self.with_class(Typed::new(Expr::Slot(index), Kind::Attr), op);
        if matches!(slot.presence, Presence::Implied(_)) && !slot.storage.is_unit() {
            attr.expr = Expr::call(Func::SlotOrDefault, [Expr::Op, Expr::Int(index as i64)]);
        }
        let outer = (mem::replace(&mut self.subject, attr), self.text.take());
        let value = self.attempt(&slot.cpp.from_storage, Want::Any);
        (self.subject, self.text) = outer;
        let (value, class) = (value?, self.spelt(&slot.cpp.value_type));
        Ok(match class.ty {
            CppType::Number(_) | CppType::Enum(..) | CppType::List(_) => value.converted(&class)?,
            _ if value.kind == Kind::Attr => value.untagged(),
            _ => value,
        })
    }

    /// The part or the parameter with a name.
    pub(super) fn named_part(&mut self, name: &str) -> Typed<'r> {
        self.is_open |= self.op.is_some();
        let instance = self.variable(&Path { segments: vec![INSTANCE], template: Vec::new() });
        let error = match (self.op, instance) {
            (_, Some(ref instance @ Typed { ty: CppType::Def(def), .. })) => {
                match self.accessor(instance, &format!("get{name}")) {
                    Some(Ok(parameter)) => return parameter,
                    _ => {
                        let message = |def: &str| format!("`{def}` has no parameter `{name}`");
                        Diagnostic::about(self.span_of(name), def.str("cppClassName"), message)
                            .suggest(name, parameters(def).map(|it| it.name))
                    }
                }
            }
            (Some(op), _) => match find_part(op, |it| it == name) {
                Some(part) => return self.with_class(part, op),
                None => {
                    let message =
                        |op: &str| format!("`{op}` has no operand, result, attribute or region `{name}`");
                    Diagnostic::about(self.span_of(name), &op.name, message)
                        .suggest(name, op.names().map(|it| &it.ods))
                }
            },
            _ if name.starts_with('_') => {
                Diagnostic::error(self.span_of(name), format!("`${name}` is not a placeholder here"))
                    .suggest(name, ["_self", "_op", "_ctxt", "_builder"])
            }
            // Outside an op's definition, as in a rule, it is a part of whichever op is checked.
            _ => {
                self.is_open = true;
                return Typed::new(Expr::call(Func::Part, [Expr::Op, Expr::Str(name.to_owned())]), Kind::Any);
            }
        };
        self.reader.report.error(error);
        Typed::new(Expr::Null, Kind::Any)
    }

    /// Where a piece of the current text is, or else where the whole is.
    pub(super) fn span_of(&self, piece: &str) -> Span {
        let Some(text) = self.text else { return self.owner.map(Record::span).unwrap_or_default() };
        let start = piece.as_ptr().addr().wrapping_sub(text.as_str().as_ptr().addr());
        if start < text.as_str().len() { text.span_of(start..start + piece.len()) } else { text.span() }
    }

    /// `receiver.getName()`, if it is generated for a part or a parameter.
    pub(super) fn accessor(&mut self, receiver: &Typed<'r>, method: &str) -> Option<Translated<'r>> {
        let wanted = method.strip_prefix("get")?;
        if receiver.kind == Kind::Value {
            let ty = Expr::call(Func::TypeOf, [receiver.expr.clone()]);
            return (wanted == "Type").then(|| Ok(Typed { kind: Kind::Type, ..receiver.like(ty) }));
        }
        if let (CppType::EnumAttr(info), "Value") = (&receiver.ty, wanted) {
            return Some(Ok(enum_class(*info).read(receiver.expr.clone())));
        }
        if let CppType::Def(def) = receiver.ty {
            let (index, parameter) = parameters(def).enumerate().find(|(_, it)| is_spelt(it.name, wanted))?;
            let attr = Expr::call(Func::Parameter, [receiver.expr.clone(), Expr::Int(index as i64)]);
            return Some(Ok(self.stored(attr, parameter.cpp_type, false)));
        }
        let op = self.op.filter(|_| receiver.expr == Expr::Op)?;
        self.is_open = true;
        match find_part(op, |name| is_spelt(name, wanted)) {
            Some(Typed { expr: Expr::Slot(index), .. }) => Some(self.getter(index, op)),
            Some(part) => Some(Ok(self.with_class(part, op))),
            None => {
                let attribute = wanted.strip_suffix("Attr")?;
                let part =
                    find_part(op, |name| is_spelt(name, attribute)).filter(|part| part.kind == Kind::Attr)?;
                Some(Ok(self.with_class(part, op)))
            }
        }
    }

    /// Gives a part the class of its attribute, or the generated class of its value's type.
    fn with_class(&mut self, part: Typed<'r>, op: &Op) -> Typed<'r> {
        if let Expr::Slot(index) = part.expr
            && let class @ Typed { ty: CppType::Attr(_) | CppType::EnumAttr(_), .. } =
                self.spelt(&op.attributes[index].cpp.storage_type)
        {
            return class.like(part.expr);
        }
        let storage = match part.expr {
            Expr::Slot(index) => &op.attributes[index].storage,
            Expr::Operand(index) if part.kind == Kind::Value => &op.operands[index].storage,
            Expr::Result(index) if part.kind == Kind::Value => &op.results[index].storage,
            _ => return part,
        };
        let (class, wanted) = match storage {
            Storage::DialectType(def) | Storage::QualifiedType(def) => ("TypeDef", def),
            Storage::DialectAttr(def) | Storage::EnumAttr(_, def, ..) => ("AttrDef", def),
            _ => return part,
        };
        let mut defs = self.reader.records.derived_from(class);
        let def = defs.find(|&def| {
            def.str("cppClassName") == wanted.class
                && def.str("mnemonic") == wanted.mnemonic
                && def.record("dialect").map_or("", |it| it.str("name")) == wanted.dialect
        });
        Typed { ty: def.map_or(CppType::Builtin, CppType::Def), ..part }
    }

    /// `getProperties().name`
    pub(super) fn property_field(&mut self, receiver: &Node, field: &Path) -> Option<Typed<'r>> {
        let Node::Call(callee, _) = receiver else { return None };
        let (Node::Name(method) | Node::Member(_, method)) = &**callee else { return None };
        let part = (method.name() == "getProperties").then(|| self.named_part(field.name()))?;
        match (&part.expr, self.op) {
            (&Expr::Slot(index), Some(op)) if op.attributes[index].role == Role::Property => {
                self.named_value(field.name()).ok()
            }
            _ => Some(part),
        }
    }
}

/// Whether `camel` is `name` as an accessor spells it.
fn is_spelt(name: &str, camel: &str) -> bool {
    let letters = |text| str::bytes(text).filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    !name.is_empty() && letters(name).eq(letters(camel))
}

fn find_part<'r>(op: &Op, is_wanted: impl Fn(&str) -> bool) -> Option<Typed<'r>> {
    let find = |groups: &mut dyn Iterator<Item = &Group>, part: fn(usize) -> Expr, kind| {
        let (index, group) = groups.enumerate().find(|(_, group)| is_wanted(&group.name.ods))?;
        let is_single = matches!(group.arity, Arity::One | Arity::Optional);
        Some(Typed::new(part(index), if is_single { kind } else { Kind::List }))
    };
    let slot = op.attributes.iter().position(|slot| is_wanted(&slot.name.ods));
    (slot.map(|index| Typed::new(Expr::Slot(index), Kind::Attr)))
        .or_else(|| find(&mut op.operands.iter().map(|it| &it.group), Expr::Operand, Kind::Value))
        .or_else(|| find(&mut op.results.iter().map(|it| &it.group), Expr::Result, Kind::Value))
        .or_else(|| find(&mut op.regions.iter(), Expr::Region, Kind::Region))
        .or_else(|| find(&mut op.successors.iter(), Expr::Successor, Kind::Block))
}
