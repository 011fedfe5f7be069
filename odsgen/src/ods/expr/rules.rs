//! C++ in rewrite rules, where `$0`, `$1` and so on are variables.

use super::{CppType, Translator, Typed, Want};
use crate::model::{CppSlot, Expr, Kind, Role, Slot};
use crate::ods::Reader;
use crate::tablegen::{Record, Text};

/// What is known of something that a rule has bound.
#[derive(Clone)]
pub(in crate::ods) struct Binding<'r>(Source<'r>);

#[derive(Clone)]
enum Source<'r> {
    Slot(Role, CppSlot),
    /// An expression of the bound value.
    Value(Typed<'r>),
}

impl<'r> Binding<'r> {
    pub fn of(kind: Kind) -> Self {
        Self(Source::Value(Typed::new(Expr::Subject, kind)))
    }

    pub fn slot(slot: &Slot) -> Self {
        Self(Source::Slot(slot.role, slot.cpp.clone()))
    }

    fn typed(&self, translator: &mut Translator<'_, 'r>) -> Typed<'r> {
        let attr = Typed::new(Expr::Subject, Kind::Attr);
        match &self.0 {
            Source::Value(value) => value.clone(),
            Source::Slot(Role::Property, cpp) => {
                Typed { attr: Some(attr.into()), ..translator.stored(Expr::Subject, &cpp.value_type, true) }
            }
            Source::Slot(_, cpp) => match translator.spelt(&cpp.storage_type) {
                Typed { ty: CppType::Builtin | CppType::Foreign(_), .. } => attr,
                class => class.like(Expr::Subject),
            },
        }
    }
}

/// Translates a constraint of a rule, given what is known of its subject and its arguments.
pub(in crate::ods) fn rule_predicate<'r>(
    reader: &mut Reader<'r>,
    constraint: Record<'r>,
    subject: &Binding<'r>,
    arguments: &[Binding<'r>],
) -> Expr {
    let mut translator = rule_translator(reader, constraint, subject, arguments);
    constraint.record("predicate").map_or(Expr::Bool(true), |it| translator.predicate(it))
}

/// Translates `code`, which is `text` or was made from it, unless that would take a hook.
pub(in crate::ods) fn rule_value<'r>(
    reader: &mut Reader<'r>,
    owner: Record<'r>,
    (text, code): (Text<'r>, &str),
    subject: &Binding<'r>,
    arguments: &[Binding<'r>],
) -> Option<(Expr, Binding<'r>)> {
    let errors = reader.report.error_count();
    let mut translator = rule_translator(reader, owner, subject, arguments);
    translator.text = Some(text);
    let translated = translator.attempt(code, Want::Any).ok();
    if translated.is_none() {
        translator.reject_bare_rust(text, code);
    }
    let value = translated.filter(|it| !it.expr.calls_hook() && reader.report.error_count() == errors)?;
    let binding = Binding(Source::Value(value.clone().untagged().read(Expr::Subject)));
    Some((value.expr, binding))
}

fn rule_translator<'t, 'r>(
    reader: &'t mut Reader<'r>,
    owner: Record<'r>,
    subject: &Binding<'r>,
    arguments: &[Binding<'r>],
) -> Translator<'t, 'r> {
    let mut translator = Translator::new(reader, None, Some(owner));
    translator.subject = subject.typed(&mut translator);
    for (index, argument) in arguments.iter().enumerate() {
        let variable = argument.typed(&mut translator);
        translator.variables.push((index.to_string(), variable));
    }
    translator
}
