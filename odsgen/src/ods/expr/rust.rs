//! Rust in place of a C++ expression. It is a closure, which no C++ expression can start like.

use super::Translator;
use super::expression;
use super::simplify::Simplify;
use crate::diagnostic::Diagnostic;
use crate::model::{Closure, ClosureRole, Expr, Func};
use crate::ods::rust_code::{self, Syntax, Tokens};
use crate::source::Span;
use crate::tablegen::{Record, Text};

/// The closure in a text, less the parentheses that `CPred` adds.
pub(in crate::ods) fn closure(code: &str) -> Option<&str> {
    let code = code.trim_start();
    let inner = code.strip_prefix('(').map_or(code, |open| open.trim_end().strip_suffix(')').unwrap_or(open));
    inner.trim_start().starts_with('|').then(|| inner.trim_start())
}

impl<'r> Translator<'_, 'r> {
    /// The translation of a text that is meant as a closure.
    pub(super) fn rust_closure(&mut self, text: Text<'r>) -> Option<Expr> {
        let code = closure(text.as_str())?;
        let end = text.as_str().rfind(')').unwrap_or_default();
        let error = match rust_code::with_placeholders(text) {
            // Code that stops short is blamed where it stops, and not on the parenthesis that `CPred` adds.
            Err(error) if error.span == text.span_of(end..text.as_str().len()) => {
                Diagnostic { span: self.span_of(code.trim_end()), ..error }
            }
            Err(error) => error,
            Ok(_) => match syn::parse_str::<syn::ExprClosure>(code) {
                Ok(code) if code.inputs.len() == 1 => {
                    let closure = Closure { code, role: ClosureRole::Value };
                    return Some(Expr::Rust(self.reader.closure(closure)));
                }
                Ok(code) if code.inputs.len() == 2 => {
                    let closure = Closure { code, role: ClosureRole::Function(self.subject.kind) };
                    let function = Expr::Hook(self.reader.closure(closure), vec![Expr::Subject]);
                    return Some(self.subject.expr.clone().then(function));
                }
                Err(_) if code.contains('$') => Diagnostic::error(
                    self.span_of(code.matches('$').next().unwrap_or(code)),
                    "a Rust closure has parameters, and no placeholders",
                ),
                _ => not_a_closure(self.span_of(code)),
            },
        };
        self.reader.report.error(error);
        Some(Expr::Null)
    }

    /// The predicate of a `TypesMatchWith` whose transform is Rust, which its C++ text cannot hold.
    pub(super) fn rust_transform(&mut self, record: Record<'r>) -> Option<Expr> {
        let transform = record.text("transformer").filter(|it| closure(it.as_str()).is_some())?;
        let [from, to] = [record.text("lhs")?, record.text("rhs")?].map(|name| {
            self.text = Some(name);
            Expr::call(Func::TypeOf, [self.named_part(name.as_str()).expr])
        });
        Some(Expr::call(Func::Eq, [from.then(expression(self.reader, transform).unwrap_or(Expr::Null)), to]))
    }

    /// Text that is not C++ that we can read must not become a hook if it was meant as Rust.
    pub(super) fn reject_bare_rust(&mut self, text: Text<'r>, code: &str) {
        let lacks_first_bar = Tokens(code).find(|token| *token != "(") == Some("ctx");
        if lacks_first_bar || crate::cpp::parse(code).is_none() && rust_code::is_rust(code, Syntax::Expr) {
            self.reader.report.error(not_a_closure(self.span_of(text.as_str().trim_start_matches('('))));
        }
    }

    /// C++ has `$_ctxt`, so code that uses `ctx` without declaring it is Rust that lacks its closure.
    pub(super) fn reject_context_name(&mut self, name: &str) {
        self.reader.report.error(not_a_closure(self.span_of(name)));
    }
}

fn not_a_closure(span: Span) -> Diagnostic {
    Diagnostic::error(span, "Rust here must be a closure")
        .help("write `|ctx, subject| ...` for a predicate or a transform, and `|ctx| ...` for a value")
}
