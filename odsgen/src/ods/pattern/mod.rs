//! Reads `Pattern` records, and compiles each to the steps that match and rewrite.

mod native;
mod result;
mod source;
mod symbols;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::doc::read_doc;
use super::op::read_op;
use super::storage_cpp::index_definitions;
use super::{Reader, naming, op};
use crate::diagnostic::Diagnostic;
use crate::model::{HookId, Op, Part, Place, Rule, RuleDef, RuleStep};
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record};
use symbols::{Item, Shape};

/// Far more than rules need, and few enough for the runtime's places and stack.
const MAX_STEPS: usize = 2000;

/// A rule is given up at its first fault, since the names after that may mean anything.
type Checked<T> = Result<T, Diagnostic>;

/// Reads the rules of the input files, and those for the dialect's own ops in the files that they include.
pub(super) fn read_rules<'r>(reader: &mut Reader<'r>) {
    let (sources, dialect) = (reader.sources, reader.dialect);
    let is_own = |rule: Record<'r>| {
        let root = rule.dag("sourcePattern").and_then(|dag| dag.operator().as_record());
        dialect.is_some() && root.and_then(|op| op.record("opDialect")) == dialect
    };
    let rules = reader.records.derived_from("Pattern").filter(|it| it.field("sourcePattern").is_some());
    let mut trials = None;
    let mut names = FxHashSet::from_iter(["ALL", "CANONICAL"].map(str::to_owned));
    for record in rules.filter(|&it| sources.is_input(it.span()) || is_own(it)) {
        let trials = trials.get_or_insert_with(|| Trials::new(reader));
        let rust_name = static_name(record, &mut names);
        let (steps, symbols, matched, bindings) = Default::default();
        match (Compiler { reader, trials, record, steps, symbols, matched, bindings }).rule(rust_name) {
            Ok(rule) => reader.model.rules.push(rule),
            Err(error) if record.span().contains(error.span) || error.span.contains(record.span()) => {
                reader.report.error(error)
            }
            Err(error) => reader.report.error(error.label(record.span(), "in this rule")),
        }
    }
}

/// `AddZero` gives `ADD_ZERO`. A rule without a name, or whose name is taken, gets a number.
fn static_name(rule: Record, taken: &mut FxHashSet<String>) -> String {
    let own =
        (!rule.is_anonymous()).then(|| naming::method(rule.name()).trim_end_matches('_').to_uppercase());
    let numbered = (taken.len() - 1..).map(|n| format!("{}_{n}", own.as_deref().unwrap_or("RULE")));
    own.clone()
        .into_iter()
        .chain(numbered)
        .find(|name| taken.insert(name.clone()))
        .expect("numbers do not run out")
}

/// A second reader, for what must leave no trace in the model: reading ops of any dialect, and trying translations.
struct Trials<'r> {
    reader: Reader<'r>,
    ops: FxHashMap<Record<'r>, Rc<Signature>>,
    /// The hooks of the main reader, by the record and the code that they stand for.
    hooks: FxHashMap<(Record<'r>, &'r str), HookId>,
}

/// An op as rules see it.
struct Signature {
    op: Op,
    /// In the order of `arguments`.
    arguments: Vec<Part>,
}

impl<'r> Trials<'r> {
    fn new(main: &Reader<'r>) -> Self {
        let mut reader = Reader::new(main.records, main.sources, main.options, main.dialect);
        index_definitions(&mut reader);
        Self { reader, ops: FxHashMap::default(), hooks: FxHashMap::default() }
    }

    fn signature(&mut self, record: Record<'r>) -> Rc<Signature> {
        let signature = self.ops.entry(record).or_insert_with(|| {
            let op = read_op(&mut self.reader, record);
            let mut operands = (0..op.operands.len()).map(Part::Operand);
            let declared = record.dag("arguments").into_iter().flat_map(Dag::args);
            let attribute =
                |arg: DagArg| op.part(arg.name?.as_str()).filter(|it| matches!(it, Part::Attr(_)));
            let arguments = declared.filter_map(|arg| attribute(arg).or_else(|| operands.next())).collect();
            Rc::new(Signature { op, arguments })
        });
        Rc::clone(signature)
    }
}

/// The state of compiling one rule.
struct Compiler<'c, 'r> {
    reader: &'c mut Reader<'r>,
    trials: &'c mut Trials<'r>,
    record: Record<'r>,
    steps: Vec<RuleStep>,
    symbols: Vec<symbols::Symbol<'r>>,
    /// The ops of the source pattern, the root first.
    matched: Vec<Place>,
    /// The C++ types of the steps whose shapes do not tell them.
    bindings: FxHashMap<Place, super::expr::rules::Binding<'r>>,
}

impl<'r> Compiler<'_, 'r> {
    fn rule(mut self, rust_name: String) -> Checked<Rule> {
        let record = self.record;
        let missing = || Diagnostic::error(record.span(), "a rule needs a source pattern");
        let source = record.dag("sourcePattern").ok_or_else(missing)?;
        let root = self.match_root(source)?;
        for constraint in self.dags("constraints") {
            self.constraint(constraint)?;
        }
        let matched = self.steps.len();
        self.rewrite(&root)?;
        let origin = read_doc(self.reader, record).origin;
        let def = RuleDef {
            name: if record.is_anonymous() { origin.clone() } else { record.name().to_owned() },
            root: root.op.name.clone(),
            benefit: self.benefit()?,
            is_canonical: record.is_a("CanonicalRule"),
            rewriting: self.steps.split_off(matched),
            matching: self.steps,
        };
        Ok(Rule { rust_name, origin, def })
    }

    fn dags(&self, field: &str) -> Vec<Dag<'r>> {
        self.record.list(field).filter_map(|item| item.as_dag()).collect()
    }

    fn benefit(&self) -> Checked<i32> {
        let Some(dag) = self.record.dag("benefitDelta") else { return Ok(self.matched.len() as i32) };
        let delta = dag.args().next().filter(|_| dag.args().len() == 1 && is_directive(dag, "addBenefit"));
        let benefit = delta
            .and_then(|it| i32::try_from(it.value.as_int()?).ok()?.checked_add(self.matched.len() as i32));
        benefit.ok_or_else(|| Diagnostic::error(span_of(dag), "a benefit is written as `(addBenefit 2)`"))
    }

    fn push(&mut self, step: RuleStep) -> Checked<Place> {
        if self.steps.len() >= MAX_STEPS {
            return Err(Diagnostic::error(self.record.span(), "this rule is too large"));
        }
        self.steps.push(step);
        Ok(self.steps.len())
    }

    fn item(&mut self, step: RuleStep, shape: Shape) -> Checked<Item> {
        Ok(Item { place: self.push(step)?, shape })
    }
}

/// The record that a node starts with.
fn operator(dag: Dag<'_>) -> Checked<Record<'_>> {
    let unknown =
        || Diagnostic::error(span_of(dag), format!("`{}` cannot start a node of a rule", dag.operator()));
    dag.operator().as_record().ok_or_else(unknown)
}

fn is_directive(dag: Dag, name: &str) -> bool {
    dag.operator().as_record().is_some_and(|it| it.name() == name)
}

fn span_of(dag: Dag) -> Span {
    dag.head().span()
}

/// A record as its author would know it.
fn describe(record: Record) -> String {
    match () {
        () if record.is_a("Op") => op::op_name(record),
        () if record.is_anonymous() => format!("{}<...>", record.classes().next_back().unwrap_or_default()),
        () => record.name().to_owned(),
    }
}

impl Signature {
    /// The error for a node with `given` arguments.
    fn miscounted(&self, dag: Dag, given: usize) -> Diagnostic {
        let names: Vec<_> = self.arguments.iter().map(|&part| format!("`{}`", self.label(part))).collect();
        let (name, count) = (&self.op.name, names.len());
        let plural = if count == 1 { "" } else { "s" };
        let error = Diagnostic::error(
            span_of(dag),
            format!("`{name}` takes {count} argument{plural}, and has {given} here"),
        );
        if names.is_empty() {
            error
        } else {
            error.note(format!("operands and attributes both count: {}", names.join(", ")))
        }
    }

    fn label(&self, part: Part) -> &str {
        let name = self.op.name_of(part);
        if name.ods.is_empty() { &name.rust } else { &name.ods }
    }
}
