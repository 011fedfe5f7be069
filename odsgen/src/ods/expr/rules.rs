//! C++ in rewrite rules, where `$0`, `$1` and so on are variables.

use super::{Translator, Typed, Want};
use crate::model::{Expr, Kind};
use crate::ods::Reader;
use crate::tablegen::{Record, Text};

impl<'r> Reader<'r> {
    /// Translates a constraint of a rule, given the kinds of its subject and its arguments.
    pub fn rule_predicate(&mut self, constraint: Record<'r>, subject: Kind, arguments: &[Kind]) -> Expr {
        let mut translator = self.rule_translator(constraint, subject, arguments);
        let subject = translator.subject.clone();
        constraint.record("predicate").map_or(Expr::Bool(true), |it| translator.about(subject, it))
    }

    /// Translates `code`, which is `text` or was made from it, unless that would take a hook.
    pub fn rule_value(
        &mut self,
        owner: Record<'r>,
        (text, code): (Text<'r>, &str),
        subject: Kind,
        arguments: &[Kind],
    ) -> Option<Expr> {
        let errors = self.diagnostics.len();
        let mut translator = self.rule_translator(owner, subject, arguments);
        translator.text = Some(text);
        let translated = translator.attempt(code, Want::Any).ok().map(|it| it.expr);
        if translated.is_none() {
            translator.reject_bare_rust(text, code);
        }
        translated.filter(|expr| !expr.calls_hook() && self.diagnostics.len() == errors)
    }

    fn rule_translator(
        &mut self,
        owner: Record<'r>,
        subject: Kind,
        arguments: &[Kind],
    ) -> Translator<'_, 'r> {
        let mut translator = Translator::new(self, None, Some(owner));
        translator.subject = Typed::new(Expr::Subject, subject);
        let variables = arguments.iter().enumerate();
        translator
            .variables
            .extend(variables.map(|(index, &kind)| (index.to_string(), Typed::new(Expr::Null, kind))));
        translator
    }
}
