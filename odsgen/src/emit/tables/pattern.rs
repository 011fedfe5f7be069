//! Declarative rewrite rules, as static data.

use super::op_def::part;
use super::{Code, Emitter, Quoted, commas, put};
use crate::emit::rustdoc;
use crate::model::{Answer, Native, Place, Rule, RuleStep};

impl Emitter<'_> {
    pub(super) fn rules(&self, code: &mut Code) {
        let rules = &self.model.rules;
        if rules.is_empty() {
            return;
        }
        code.blank();
        code.doc_line("The declarative rewrite rules.");
        put!(code, "pub mod rules {{");
        put!(code, "use super::*;");
        put!(code, "use super::ir::rewrite::{{Bound, Rule, Step}};");
        let reference = |rule: &Rule| format!("&{}", rule.rust_name);
        code.doc_line("Every rule, for `Patterns::add_rules` or `Context::add_canonical_rules`.");
        code.list("pub static ALL: &[&Rule] = &[", rules.iter().map(reference), "];");
        code.doc_line("The rules that derive from `CanonicalRule`.");
        let canonical = rules.iter().filter(|rule| rule.is_canonical);
        code.list("pub static CANONICAL: &[&Rule] = &[", canonical.map(reference), "];");
        rules.iter().for_each(|rule| self.rule(code, rule));
        put!(code, "}}");
    }

    fn rule(&self, code: &mut Code, rule: &Rule) {
        code.blank();
        put!(code, "{}", rustdoc::text(&format!("Rewrites `{}`. Defined at `{}`.", rule.root, rule.origin)));
        put!(code, "pub static {}: Rule = Rule {{", rule.rust_name);
        put!(code, "name: {}, root: {}, benefit: {},", Quoted(&rule.name), Quoted(&rule.root), rule.benefit);
        let (matching, rewriting) = rule.steps.split_at(rule.matching);
        code.list("matching: &[", matching.iter().map(|step| self.rule_step(step)), "],");
        code.list("rewriting: &[", rewriting.iter().map(|step| self.rule_step(step)), "],");
        put!(code, "}};");
    }

    fn rule_step(&self, step: &RuleStep) -> String {
        let list = |places: &[Place]| format!("&{places:?}");
        let variant = match step {
            RuleStep::Part(op, of) => format!("Part({op}, {})", part(*of)),
            RuleStep::Meets(subject, id) => format!("Meets({subject}, {})", self.constraint(*id)),
            RuleStep::List(items) => format!("List({})", list(items)),
            RuleStep::Evaluate(expr, subject, variables) => {
                format!("Evaluate(&{}, {subject}, {})", self.expr(expr), list(variables))
            }
            RuleStep::Call(Native::Hook(id), arguments) => {
                format!("Call({}, {})", self.hook_text(*id), list(arguments))
            }
            RuleStep::Call(Native::Closure(closure, answer), arguments) => {
                format!(
                    "Call(rt::Option::Some({}), {})",
                    adapter(closure, *answer, arguments.len()),
                    list(arguments)
                )
            }
            RuleStep::Locate(text, parts) => format!("Locate({}, {})", Quoted(text), list(parts)),
            RuleStep::Create(name, parts) => {
                let parts = parts.iter().map(|&(of, place)| format!("({}, {place})", part(of)));
                format!("Create({}, &[{}])", Quoted(name), commas(parts))
            }
            RuleStep::Replace(values) => format!("Replace({})", list(values)),
            RuleStep::Results(_)
            | RuleStep::Definition(..)
            | RuleStep::Constant(_)
            | RuleStep::Sized(..)
            | RuleStep::Element(..)
            | RuleStep::Either(..)
            | RuleStep::Equal(..)
            | RuleStep::IsTrue(_) => format!("{step:?}"),
        };
        format!("Step::{variant}")
    }
}

/// Calls a typed closure with untyped arguments. Our names start with `_`, to keep out of its way.
fn adapter(closure: &str, answer: Answer, count: usize) -> String {
    let reads: String = (0..count).map(|index| format!("_args[{index}].get(_rw)?, ")).collect();
    let passed: String = (0..count).map(|index| format!(", _args.{index}")).collect();
    let call = format!("({closure})(_rw{passed})");
    let bound = match answer {
        Answer::Unit => format!("{{ {call}; Bound::NONE }}"),
        Answer::Any => format!("Bound::from({call})"),
        Answer::Matched(count) => {
            let names = || (0..count).map(|index| format!("_{index}"));
            let items = commas(names().map(|name| format!("Bound::from({name})")));
            let pattern = if count == 1 { commas(names()) } else { format!("({})", commas(names())) };
            format!("{{ let {pattern} = {call}?; Bound::List(::std::vec![{items}]) }}")
        }
    };
    format!("|_rw, _args| {{ let _args = ({reads}); rt::Option::Some({bound}) }}")
}
