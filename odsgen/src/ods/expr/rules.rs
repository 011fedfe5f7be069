//! C++ in rewrite rules, where `$0`, `$1` and so on are variables.

use super::{Translator, Typed, Want};
use crate::model::{Expr, Kind};
use crate::ods::Reader;
use crate::tablegen::{Record, Text};

/// Translates a constraint of a rule, given the kinds of its subject and its arguments.
pub(in crate::ods) fn rule_predicate<'r>(
    reader: &mut Reader<'r>,
    constraint: Record<'r>,
    subject: Kind,
    arguments: &[Kind],
) -> Expr {
    let mut translator = rule_translator(reader, constraint, subject, arguments);
    let subject = translator.subject.clone();
    constraint.record("predicate").map_or(Expr::Bool(true), |it| translator.about(subject, it))
}

/// Translates `code`, which is `text` or was made from it, unless that would take a hook.
pub(in crate::ods) fn rule_value<'r>(
    reader: &mut Reader<'r>,
    owner: Record<'r>,
    (text, code): (Text<'r>, &str),
    subject: Kind,
    arguments: &[Kind],
) -> Option<Expr> {
    let errors = reader.report.error_count();
    let mut translator = rule_translator(reader, owner, subject, arguments);
    translator.text = Some(text);
    let translated = translator.attempt(code, Want::Any).ok().map(|it| it.expr);
    if translated.is_none() {
        translator.reject_bare_rust(text, code);
    }
    translated.filter(|expr| !expr.calls_hook() && reader.report.error_count() == errors)
}

fn rule_translator<'t, 'r>(
    reader: &'t mut Reader<'r>,
    owner: Record<'r>,
    subject: Kind,
    arguments: &[Kind],
) -> Translator<'t, 'r> {
    let mut translator = Translator::new(reader, None, Some(owner));
    translator.subject = Typed::new(Expr::Subject, subject);
    let variables = arguments.iter().enumerate();
    translator
        .variables
        .extend(variables.map(|(index, &kind)| (index.to_string(), Typed::new(Expr::Null, kind))));
    translator
}
