//! Errors, limits, and expressions that cannot be computed.
//!
//! An error is reported once and leaves [`Val::Error`] behind, which later operations pass on in
//! silence. An expression that reads `?` is only an error if it ends up in a field of a `def`, so
//! until then it is [`Val::Stuck`].

use std::fmt::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Evaluator, Node, Op};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::heap::{Origin, StrId, Stuck, Val};
use crate::tablegen::syntax::token::{Operator, TypeArgument};
use crate::tablegen::{Text, Value, limits};

#[derive(Default)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub errors: usize,
    /// A limit has been passed, and nothing more is evaluated or reported.
    pub is_halted: bool,
    /// An error kept records of unknown names from being defined.
    pub has_lost_defs: bool,
    /// An error hid some text, which may have defined anything.
    pub has_lost_text: bool,
    /// How often an error has been met, repeats included.
    pub faults: usize,
    /// The top-level statement that is being compiled.
    pub statement: Span,
    /// The `defm`, `def` and `Class<...>` that are being instantiated, outermost first.
    pub sites: Vec<Span>,
    /// Where errors have been reported: a loop would otherwise repeat its own in each round.
    places: FxHashSet<(Span, Option<Span>)>,
    /// For each stuck expression, the innermost stuck part.
    causes: FxHashMap<u32, Val>,
    /// Why the operation under way is about to be stuck, if more can be said than its text shows.
    pub reason: Option<String>,
    reasons: FxHashMap<u32, String>,
}

impl Report {
    /// Adds `diagnostic` as it is.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.is_halted {
            return;
        }
        if diagnostic.is_error() {
            self.faults += 1;
            if !self.places.insert((diagnostic.span, diagnostic.labels.last().map(|(span, _)| *span))) {
                return;
            }
            self.errors += 1;
        } else if self.diagnostics.len() >= limits::NOTES {
            return;
        }
        self.diagnostics.push(diagnostic);
        if self.errors >= limits::ERRORS {
            self.diagnostics
                .push(Diagnostic::error(Span::NONE, format!("stopping after {} errors", self.errors)));
            self.is_halted = true;
        }
    }

    pub fn has_stuck_values(&self) -> bool {
        !self.causes.is_empty()
    }
}

/// A buffer that refuses to grow past its limit.
struct Bounded(String, usize);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.1.saturating_sub(self.0.len());
        self.0.extend(text.chars().take(room));
        if text.len() > room { Err(fmt::Error) } else { Ok(()) }
    }
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Evaluator {
    /// Whether an earlier error may be why there is no class or multiclass of this name.
    pub fn is_lost_class(&self, name: &str) -> bool {
        self.report.has_lost_text || self.out.lost_names.contains(name)
    }

    /// The same for a record or a variable.
    pub fn is_lost(&self, name: &str) -> bool {
        self.report.has_lost_defs || self.is_lost_class(name)
    }

    /// Reports `diagnostic`. If it arises inside a class, it is moved to the line that uses the class.
    pub fn error(&mut self, mut diagnostic: Diagnostic) -> Val {
        let Report { statement, sites, .. } = &self.report;
        if diagnostic.is_error()
            && !statement.contains(diagnostic.span)
            && let Some(&site) = sites.iter().rfind(|site| statement.contains(**site)).or(sites.first())
        {
            let inner = std::mem::replace(&mut diagnostic.span, site);
            if !diagnostic.labels.iter().any(|(span, _)| *span == inner) {
                diagnostic.labels.push((inner, "while evaluating this".into()));
            }
        }
        self.report.push(diagnostic);
        if self.report.is_halted {
            self.steps = limits::STEPS;
        }
        Val::Error
    }

    pub fn fail(&mut self, span: Span, message: impl Into<String>) -> Val {
        self.error(Diagnostic::error(span, message))
    }

    /// Reports that a limit has been passed, and stops the evaluation.
    #[cold]
    pub fn refuse(&mut self, span: Span, what: &str, limit: impl fmt::Display) -> Val {
        self.fail(span, format!("{what} the limit of {limit}"));
        self.report.is_halted = true;
        self.steps = limits::STEPS;
        Val::Error
    }

    #[cold]
    pub(super) fn too_much_work(&mut self, span: Span) -> Val {
        if self.report.is_halted {
            Val::Error
        } else if self.steps > limits::STEPS {
            self.refuse(span, "the evaluation takes more steps than", limits::STEPS)
        } else {
            self.refuse(span, "the evaluation recurses deeper than", limits::RECURSION)
        }
    }

    /// `value`, which has just been made, unless it passes a limit.
    pub(super) fn bounded(&mut self, value: Val, span: Span) -> Val {
        let extent = self.out.heap.extent(value);
        if extent.nodes as usize > limits::ELEMENTS {
            self.too_many_elements(span)
        } else if extent.depth as usize > limits::NESTING {
            self.refuse(span, "this value nests deeper than", limits::NESTING)
        } else if self.has_room(span) {
            value
        } else {
            Val::Error
        }
    }

    pub fn too_many_elements(&mut self, span: Span) -> Val {
        self.refuse(span, "this has more elements than", limits::ELEMENTS)
    }

    /// Whether the values made so far are within the limit on memory.
    pub(super) fn has_room(&mut self, span: Span) -> bool {
        let per_field = size_of::<Val>() * (self.out.values.len() + self.out.field_spans.len());
        if self.out.heap.size() + per_field + self.out.symbols.size() + self.other_bytes > limits::HEAP_BYTES
        {
            self.refuse(
                span,
                "the values take more memory than",
                format_args!("{} MiB", limits::HEAP_BYTES >> 20),
            );
        }
        !self.report.is_halted
    }

    /// `value` as source text, of little more than `limit` bytes.
    pub(super) fn show(&self, value: Val, limit: usize) -> String {
        let mut text = Bounded(String::new(), limit);
        if write!(text, "{}", Value { records: &self.out, val: value }).is_err() {
            text.0.push_str("...");
        }
        text.0
    }

    /// `value` as source text, short enough for a message.
    pub fn quote(&self, value: Val) -> String {
        self.show(value, 120)
    }

    pub(super) fn new_stuck(&mut self, kind: Stuck, text: &str, operands: &[Val], span: Span) -> Val {
        let id = self.out.heap.new_str(text, Origin::Computed(span), false);
        let stuck = Val::Stuck(kind, id);
        let cause = operands.iter().find_map(|&operand| self.cause(operand)).unwrap_or(stuck);
        self.report.causes.insert(id.0, cause);
        self.report.reasons.extend(self.report.reason.take().map(|reason| (id.0, reason)));
        (self.steps, self.other_bytes) = (self.steps + 20, self.other_bytes + 64);
        if self.has_room(span) { stuck } else { Val::Error }
    }

    /// The operation `node`, which cannot be done on these operands.
    #[cold]
    pub(super) fn stuck(&mut self, node: &Node, operands: &[Val]) -> Val {
        if operands.contains(&Val::Error) {
            return Val::Error;
        }
        let shown: Vec<String> = operands.iter().take(64).map(|&operand| self.show(operand, 4096)).collect();
        let (first, rest) = shown.split_first().map_or(("", &[][..]), |(first, rest)| (first.as_str(), rest));
        let (all, rest, ty) = (shown.join(", "), rest.join(", "), self.type_name(node.ty));
        let text = match node.op {
            Op::Access(field) => format!("{first}.{}", self.out.symbols.name(field)),
            Op::Convert => format!("!cast<{ty}>({all})"),
            Op::Instance(class) => format!("{}<{all}>", self.out.class_name(class)),
            Op::BitSlice => format!("{first}{{{rest}}}"),
            Op::ListElement | Op::ListSlice => format!("{first}[{rest}]"),
            Op::Inclusive => format!("{first}...{rest}"),
            Op::Operator(Operator::Cond) => {
                format!("!cond({})", shown.chunks(2).map(|arm| arm.join(": ")).collect::<Vec<_>>().join(", "))
            }
            Op::Operator(operator) | Op::Loop(operator, _) => match operator.signature().2 {
                TypeArgument::Required => format!("{operator}<{ty}>({all})"),
                _ => format!("{operator}({all})"),
            },
            _ => format!("{{ {all} }}"),
        };
        self.new_stuck(Stuck::Operation, &text, operands, node.span)
    }

    /// The innermost stuck expression in `value`.
    fn cause(&self, value: Val) -> Option<Val> {
        let heap = &self.out.heap;
        match value {
            _ if !heap.extent(value).is_stuck => None,
            Val::Stuck(_, id) => self.report.causes.get(&id.0).copied(),
            Val::List(list) | Val::Bits(list) => heap.list(list).iter().find_map(|&item| self.cause(item)),
            Val::Dag(dag) => heap.dag(dag).iter().find_map(|item| self.cause(item.value)),
            _ => None,
        }
    }

    /// Reports that `what`, at `span`, came out as `value`, which is of no use there.
    pub(super) fn unresolved(&mut self, value: Val, what: &str, span: Span) {
        let error = Diagnostic::error(span, format!("{what} cannot be computed"));
        let source = |id: StrId| Text { records: &self.out, id }.span();
        let error = match self.cause(value) {
            _ if value == Val::Error => return,
            Some(cause @ Val::Stuck(Stuck::Operation, id)) => {
                let text = || format!("this comes to `{}`, which has no value", self.quote(cause));
                error.label(source(id), self.report.reasons.get(&id.0).cloned().unwrap_or_else(text))
            }
            Some(cause @ Val::Stuck(_, id)) => {
                error.label(source(id), format!("`{}` is unset, or depends on itself", self.quote(cause)))
            }
            _ => error.label(span, format!("this is `{}`", self.quote(value))),
        };
        self.error(error);
    }
}
