//! `Pred` records, and the texts at their leaves.

use std::borrow::Cow;
use std::mem;

use rustc_hash::FxHashMap;

use super::simplify::Simplify;
use super::{CppType, Translated, Translator, Typed, Untranslatable, Want};
use crate::cpp;
use crate::diagnostic::Diagnostic;
use crate::model::{Expr, Kind, SharedExpr, SharedId};
use crate::tablegen::{Record, Text};

/// Stands for the child of a `Concat` between its prefix and suffix.
pub(super) const INNER: &str = "_inner_predicate";

/// Predicates with more nodes than this are generated once, and referred to.
const INLINE_SIZE: usize = 3;

/// Bounds that keep the stack and the time in check, far above what definitions need.
pub(super) const MAX_DEPTH: usize = 128;
const MAX_STEPS: usize = 100_000;

impl<'r> Translator<'_, 'r> {
    /// The value that `$_self` is in a constraint.
    pub(super) fn subject_of(&mut self, constraint: Record<'r>) -> Typed<'r> {
        let is = |class| constraint.is_a(class);
        let kind = match () {
            () if is("TypeConstraint") => Kind::Type,
            () if is("AttrConstraint") => Kind::Attr,
            () if is("RegionConstraint") => Kind::Region,
            () if is("SuccessorConstraint") => Kind::Block,
            () => {
                let cpp_type = constraint.str(if is("PropConstraint") { "interfaceType" } else { "cppType" });
                return self.stored(Expr::Subject, cpp_type, is("PropConstraint"));
            }
        };
        Typed::new(Expr::Subject, kind)
    }

    /// Translates a predicate with another value as its `$_self`.
    pub(super) fn about(&mut self, subject: Typed<'r>, predicate: Record<'r>) -> Expr {
        // The op's accessors can be resolved only on the op itself.
        let is_op = subject.expr == Expr::Op;
        let outer =
            mem::replace(&mut self.subject, subject.like(if is_op { Expr::Op } else { Expr::Subject }));
        let body = self.predicate(predicate);
        self.subject = outer;
        if is_op { body } else { subject.expr.then(body) }
    }

    pub(super) fn predicate(&mut self, record: Record<'r>) -> Expr {
        let is_plain = self.subject.expr == Expr::Subject
            && self.subject.ty == CppType::Builtin
            && self.substitutions.is_empty();
        let key = (record, self.subject.kind);
        if is_plain && let Some(known) = self.reader.translations.predicates.get(&key) {
            if let Expr::Shared(SharedId { index, .. }) = *known {
                self.reader.model.shared_exprs[index].is_reused = true;
            }
            return known.clone();
        }
        self.steps += 1;
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS || self.has_given_up {
            return self.too_large(record);
        }
        let was_open = mem::take(&mut self.is_open);
        let owner = self.owner;
        self.owner = if record.is_anonymous() { owner } else { Some(record) };
        self.depth += 1;
        let mut expr = self.combine(record);
        self.depth -= 1;
        self.owner = owner;
        if is_plain && !self.is_open {
            expr = self.share(expr);
            self.reader.translations.predicates.insert(key, expr.clone());
        }
        self.is_open |= was_open;
        expr
    }

    fn share(&mut self, expr: Expr) -> Expr {
        if expr.size() <= INLINE_SIZE {
            return expr;
        }
        let (calls_hook, shared) = (expr.calls_hook(), &mut self.reader.model.shared_exprs);
        let next = shared.len();
        let index = *self.reader.translations.shared.entry(expr).or_insert_with_key(|expr| {
            shared.push(SharedExpr { expr: expr.clone(), is_reused: false });
            next
        });
        shared[index].is_reused = index != next;
        Expr::Shared(SharedId { index, calls_hook })
    }

    fn combine(&mut self, record: Record<'r>) -> Expr {
        if let Some(text) = record.text("predExpr") {
            let code = self.substituted(text.as_str());
            return self.code(text, &code, Want::Truth).expr;
        }
        let kind = record.record("kind").map_or("", Record::name);
        let mut children = record.records("children");
        match (kind, children.clone().count()) {
            ("PredCombinerAnd" | "PredCombinerOr", _) => {
                let items: Vec<_> = children.map(|child| self.predicate(child)).collect();
                return Expr::junction(kind == "PredCombinerAnd", items);
            }
            (_, 1) => match (kind, children.next(), record.text("replacement"), record.text("prefix")) {
                ("PredCombinerNot", Some(child), ..) => return self.predicate(child).negated(),
                ("PredCombinerSubstLeaves", Some(child), Some(replacement), _) => {
                    return self.substitution(record.str("pattern"), replacement, child);
                }
                ("PredCombinerConcat", Some(child), _, Some(prefix)) => {
                    return self.concatenation(record, prefix, child);
                }
                _ => {}
            },
            _ => {}
        }
        let error = Diagnostic::error(
            record.span(),
            "this predicate has neither code nor a known way to combine others",
        );
        self.reader.report.error(error.help("use `CPred`, `And`, `Or`, `Neg`, `SubstLeaves` or `Concat`"));
        Expr::Bool(true)
    }

    /// Replacing `$_self` by an expression is a change of subject, which leaves the child free to be shared.
    fn substitution(&mut self, pattern: &'r str, replacement: Text<'r>, child: Record<'r>) -> Expr {
        let code = replacement.as_str();
        if pattern == "$_self" && self.substitutions.is_empty() && cpp::parse(code).is_some() {
            let subject = self.code(replacement, code, Want::Any);
            return self.about(subject.as_attribute().clone(), child);
        }
        self.substitutions.push((pattern, code));
        let expr = self.predicate(child);
        self.substitutions.pop();
        expr
    }

    /// The child of a `Concat` is translated by itself if it is an operand of the text around it.
    fn concatenation(&mut self, record: Record<'r>, prefix: Text<'r>, child: Record<'r>) -> Expr {
        let around = format!("{}(${INNER}){}", prefix.as_str(), record.str("suffix"));
        let around = self.substituted(&around);
        let outer = (self.text.replace(prefix), self.inner.replace(child));
        let translated = self.attempt(&around, Want::Truth);
        (self.text, self.inner) = outer;
        let translated = translated.unwrap_or_else(|Untranslatable| {
            let mut budget = MAX_DEPTH * MAX_DEPTH;
            match spell_out(record, 0, &mut budget) {
                Some(whole) => self.code(prefix, &self.substituted(&whole), Want::Truth),
                None => Typed::bool(self.too_large(record)),
            }
        });
        translated.expr
    }

    fn too_large(&mut self, record: Record<'r>) -> Expr {
        if !mem::replace(&mut self.has_given_up, true) {
            let span = self.owner.unwrap_or(record).span();
            self.reader
                .report
                .error(Diagnostic::error(span, "this predicate is too large or nests too deeply"));
        }
        Expr::Bool(true)
    }

    fn substituted<'c>(&self, code: &'c str) -> Cow<'c, str> {
        let substitutions = self.substitutions.iter().rev();
        substitutions.fold(code.into(), |code, (pattern, replacement)| replace(code, pattern, replacement))
    }

    /// Translates `code`, which is `text` or was made from it. What has no translation is one hook.
    pub(super) fn code(&mut self, text: Text<'r>, code: &str, want: Want) -> Typed<'r> {
        let outer = (self.text.replace(text), self.inner.take());
        let translated = match self.rust_closure(text) {
            Some(expr) => Typed::new(expr, Kind::Any),
            None => self.attempt(code, want).unwrap_or_else(|Untranslatable| {
                self.reject_bare_rust(text, code);
                self.text_hook(code, want)
            }),
        };
        (self.text, self.inner) = outer;
        translated
    }

    /// Translates C++, and forgets the hooks that it asked for if it fails.
    pub(super) fn attempt(&mut self, code: &str, want: Want) -> Translated<'r> {
        let (hooks, shared) = (self.reader.model.hooks.len(), self.reader.model.shared_exprs.len());
        let (variables, depth) = (self.variables.len(), self.depth);
        self.node(&cpp::parse(code).ok_or(Untranslatable)?, want).inspect_err(|_| {
            self.variables.truncate(variables);
            self.depth = depth;
            if self.reader.model.hooks.len() > hooks {
                self.reader.model.hooks.truncate(hooks);
                self.reader.model.shared_exprs.truncate(shared);
                let translations = &mut self.reader.translations;
                translations.hooks.retain(|_, id| id.0 < hooks);
                translations.shared.retain(|_, index| *index < shared);
                translations.predicates.clear();
            }
        })
    }
}

/// Whether any text of a predicate has a `$name`, as against a placeholder such as `$_self` or `$0`.
pub(super) fn has_name<'r>(
    record: Record<'r>,
    depth: usize,
    known: &mut FxHashMap<Record<'r>, bool>,
) -> bool {
    if let Some(&answer) = known.get(&record) {
        return answer;
    }
    let texts = ["predExpr", "replacement", "prefix", "suffix"].map(|field| record.str(field));
    let mut names = texts.iter().flat_map(|text| text.split('$').skip(1));
    let answer = names.any(|name| name.starts_with(char::is_alphabetic))
        || depth < MAX_DEPTH && record.records("children").any(|child| has_name(child, depth + 1, known));
    known.insert(record, answer);
    answer
}

/// Substitutions that each repeat their pattern would double the text without end, so a long text is left as it is.
fn replace<'c>(code: Cow<'c, str>, pattern: &str, replacement: &str) -> Cow<'c, str> {
    const MAX_LENGTH: usize = 1 << 18;
    if pattern.is_empty() || code.len() > MAX_LENGTH {
        code
    } else {
        code.replace(pattern, replacement).into()
    }
}

/// A predicate as one C++ text, unless it has more parts than `budget`.
fn spell_out(record: Record, depth: usize, budget: &mut usize) -> Option<String> {
    *budget = budget.checked_sub(1).filter(|_| depth < MAX_DEPTH)?;
    let children = record.records("children").map(|child| spell_out(child, depth + 1, budget));
    let children: Vec<_> = children.collect::<Option<_>>()?;
    let joined = |operator, none: &str| {
        if children.is_empty() { none.to_owned() } else { format!("({})", children.join(operator)) }
    };
    Some(match record.record("kind").map_or("", Record::name) {
        "PredCombinerAnd" => joined(" && ", "true"),
        "PredCombinerOr" => joined(" || ", "false"),
        "PredCombinerNot" => format!("!({})", children.concat()),
        "PredCombinerConcat" => [record.str("prefix"), &children.concat(), record.str("suffix")].concat(),
        "PredCombinerSubstLeaves" => {
            replace(children.concat().into(), record.str("pattern"), record.str("replacement")).into_owned()
        }
        _ => record.str("predExpr").to_owned(),
    })
}
