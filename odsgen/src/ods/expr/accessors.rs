//! The names that definitions give: the parts of an op, and the parameters of a type or attribute.

use super::classes::parameters;
use super::simplify::Simplify;
use super::{Origin, Translator, Typed};
use crate::cpp::{Node, Path};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Expr, Func, Group, Kind, Op, Presence, Sign, Slot, Storage};
use crate::source::Span;
use crate::tablegen::Record;

/// The variable that holds a type or attribute in the predicates of its own definition.
pub(super) const INSTANCE: &str = "$instance";

impl<'r> Translator<'_, 'r> {
    /// `$name`
    pub(super) fn named_part(&mut self, name: &str) -> Typed<'r> {
        self.is_open |= self.op.is_some();
        let instance = self.variable(&Path { segments: vec![INSTANCE], template: Vec::new() });
        let error = match (self.op, instance) {
            (_, Some(ref instance @ Typed { origin: Origin::Def(def), .. })) => {
                match self.accessor(instance, &format!("get{name}")) {
                    Some(parameter) => return parameter,
                    None => {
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
            // A constraint that many ops share may name a part of whichever op it is checked on.
            _ => {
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
    pub(super) fn accessor(&mut self, receiver: &Typed<'r>, method: &str) -> Option<Typed<'r>> {
        let wanted = method.strip_prefix("get")?;
        if receiver.kind == Kind::Value {
            let ty = Expr::call(Func::TypeOf, [receiver.expr.clone()]);
            return (wanted == "Type").then(|| Typed { kind: Kind::Type, ..receiver.like(ty) });
        }
        if let Origin::Def(def) = receiver.origin {
            let (index, parameter) = parameters(def).enumerate().find(|(_, it)| is_spelt(it.name, wanted))?;
            let attr = Expr::call(Func::Parameter, [receiver.expr.clone(), Expr::Int(index as i64)]);
            return Some(self.stored(attr, parameter.cpp_type, false));
        }
        let op = self.op.filter(|_| receiver.expr == Expr::Op)?;
        self.is_open = true;
        match find_part(op, |name| is_spelt(name, wanted)) {
            Some(part @ Typed { expr: Expr::Slot(index), .. }) => {
                let value = slot_value(index, &op.attributes[index]);
                let origin = if value.kind == Kind::Scalar {
                    Origin::Builtin
                } else {
                    self.with_class(part, op).origin
                };
                Some(Typed { origin, ..value })
            }
            Some(part) => Some(self.with_class(part, op)),
            None => {
                let attribute = wanted.strip_suffix("Attr")?;
                let part =
                    find_part(op, |name| is_spelt(name, attribute)).filter(|part| part.kind == Kind::Attr)?;
                Some(self.with_class(part, op))
            }
        }
    }

    /// Gives a part the generated class of its attribute, or of its value's type, if it has one.
    fn with_class(&self, part: Typed<'r>, op: &Op) -> Typed<'r> {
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
        Typed { origin: def.map_or(Origin::Builtin, Origin::Def), ..part }
    }

    /// `getProperties().name`
    pub(super) fn property_field(&mut self, receiver: &Node, field: &Path) -> Option<Typed<'r>> {
        let Node::Call(callee, _) = receiver else { return None };
        let (Node::Name(method) | Node::Member(_, method)) = &**callee else { return None };
        (method.name() == "getProperties").then(|| self.named_part(field.name()))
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

/// What the getter of an attribute or property gives. An optional one stays an attribute, which is true if present.
fn slot_value<'r>(index: usize, slot: &Slot) -> Typed<'r> {
    let attr = Expr::Slot(index);
    let (convert, kind) = match slot.storage {
        Storage::Unit => return Typed::scalar(attr.negated().negated()),
        Storage::Optional(_) => return Typed::new(attr, Kind::Optional),
        _ if matches!(slot.presence, Presence::Optional) => return Typed::new(attr, Kind::Any),
        Storage::Enum(..) | Storage::EnumAttr(..) | Storage::Int(_, Sign::Unsigned) => {
            (Func::Unsigned, Kind::Scalar)
        }
        Storage::Type | Storage::DialectType(_) | Storage::QualifiedType(_) => (Func::Plain, Kind::Type),
        Storage::Bool | Storage::Flag | Storage::Int(..) | Storage::Str => (Func::Plain, Kind::Scalar),
        _ => (Func::Content, Kind::Any),
    };
    let value = if convert == Func::Content { attr.clone() } else { Expr::call(convert, [attr.clone()]) };
    match &slot.presence {
        Presence::Implied(default) => Typed::new(Expr::conditional(attr, value, (**default).clone()), kind),
        _ => Typed::new(value, kind),
    }
}
