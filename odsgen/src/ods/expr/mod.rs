//! Translates the C++ and Rust expressions in definitions: predicates, builder calls, transforms and defaults.
//!
//! [`crate::cpp`] parses the text and says what builtin names mean; names of generated definitions are
//! looked up in the records; any other name becomes a hook, and so does text that has no translation.

mod accessors;
mod calls;
mod classes;
mod hooks;
mod lambdas;
mod nodes;
mod operators;
mod predicates;
pub(super) mod rules;
mod rust;
mod simplify;
#[cfg(test)]
mod tests;
mod typed;

use rustc_hash::FxHashMap;

pub(super) use rust::closure;

use self::simplify::Simplify;
use self::typed::{CppType, Typed};
use super::Reader;
use super::doc::one_line;
use crate::cpp;
use crate::model::{Constraint, ConstraintId, CppScalar, Expr, Func, HookId, Kind, Op};
use crate::tablegen::{Record, Text};

/// What has been translated so far.
#[derive(Default)]
pub(super) struct Translations<'r> {
    by_record: FxHashMap<Record<'r>, ConstraintId>,
    constraints: FxHashMap<Constraint, ConstraintId>,
    /// `Pred` records that depend on nothing but a subject of this kind.
    predicates: FxHashMap<(Record<'r>, Kind), Expr>,
    /// Whether a `Pred` record has a `$name`.
    has_name: FxHashMap<Record<'r>, bool>,
    shared: FxHashMap<Expr, usize>,
    expressions: FxHashMap<&'r str, Option<Typed<'r>>>,
    /// Hooks by the name of their struct, or by the text that they stand for.
    hooks: FxHashMap<String, HookId>,
    /// The names of their structs, each with the last number that was put after it.
    hook_names: FxHashMap<String, usize>,
    interfaces: Option<Vec<Record<'r>>>,
}

/// Translates a constraint on a type, attribute, property, region or successor.
pub(super) fn translate_constraint<'r>(reader: &mut Reader<'r>, record: Record<'r>) -> ConstraintId {
    if let Some(&id) = reader.translations.by_record.get(&record) {
        return id;
    }
    let id = constraint_in(reader, record, None);
    reader.translations.by_record.insert(record, id);
    id
}

/// Translates a constraint for one op, if that is given, so that `$name` has the type of that op's getter.
pub(super) fn constraint_in<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    op: Option<&Op>,
) -> ConstraintId {
    let mut translator = Translator::new(reader, op, Some(record));
    let subject = translator.subject_of(record);
    let predicate = record.record("predicate").map_or(Expr::Bool(true), |it| translator.about(subject, it));
    intern_constraint(reader, record, predicate)
}

/// Whether a constraint has a `$name`, and so means something else in each op.
pub(super) fn names_a_part<'r>(reader: &mut Reader<'r>, constraint: Record<'r>) -> bool {
    let known = &mut reader.translations.has_name;
    constraint.record("predicate").is_some_and(|it| predicates::has_name(it, 0, known))
}

/// Translates a `PredOpTrait` of an op.
pub(super) fn op_constraint<'r>(reader: &mut Reader<'r>, record: Record<'r>, op: &Op) -> ConstraintId {
    let mut translator = Translator::new(reader, Some(op), Some(record));
    translator.subject = Typed::new(Expr::Op, Kind::Op);
    let predicate = translator.rust_transform(record);
    let predicate = predicate.or_else(|| Some(translator.predicate(record.record("predicate")?)));
    intern_constraint(reader, record, predicate.unwrap_or(Expr::Bool(true)))
}

/// Translates a `PredTrait` of a `TypeDef` or `AttrDef`, in which `$name` is a parameter.
pub(super) fn def_constraint<'r>(
    reader: &mut Reader<'r>,
    record: Record<'r>,
    def: Record<'r>,
) -> ConstraintId {
    let mut translator = Translator::new(reader, None, Some(record));
    translator.subject = Typed::of(Expr::Subject, CppType::Def(def));
    translator.variables.push((accessors::INSTANCE.to_owned(), translator.subject.clone()));
    let predicate = record.record("predicate").map_or(Expr::Bool(true), |it| translator.predicate(it));
    intern_constraint(reader, record, Expr::Subject.bound_in(predicate))
}

/// The constraint of being of a C++ class.
pub(super) fn class_constraint<'r>(reader: &mut Reader<'r>, class: &str, owner: Record<'r>) -> ConstraintId {
    let summary = class.rsplit("::").next().unwrap_or(class).trim().to_owned();
    let mut translator = Translator::new(reader, None, Some(owner));
    translator.subject = Typed::new(Expr::Subject, Kind::Any);
    let subject = translator.subject.clone();
    let test = cpp::parse_type(class).and_then(|class| translator.cast("isa", &[class], &subject)?.ok());
    let predicate = test.unwrap_or_else(|| translator.text_hook(class, Want::Truth)).expr;
    add_constraint(reader, Constraint::new(summary, Box::new(predicate)))
}

/// Translates a builder call, a transform of the type `$_self` or a default value, unless it is blank or wrong.
pub(super) fn expression<'r>(reader: &mut Reader<'r>, text: Text<'r>) -> Option<Expr> {
    typed_expression(reader, text).map(|it| it.expr)
}

fn typed_expression<'r>(reader: &mut Reader<'r>, text: Text<'r>) -> Option<Typed<'r>> {
    if text.as_str().trim().is_empty() {
        return None;
    }
    if let Some(known) = reader.translations.expressions.get(text.as_str()) {
        return known.clone();
    }
    let errors = reader.report.error_count();
    let want = if text.as_str().contains("$_self") { Want::Type } else { Want::Any };
    let expr = Translator::new(reader, None, None).code(text, text.as_str(), want);
    let expr = (reader.report.error_count() == errors).then_some(expr);
    reader.translations.expressions.insert(text.as_str(), expr.clone());
    expr
}

/// Translates the default of an attribute or property, in which `{}` means what its C++ type makes of it.
pub(super) fn default_value<'r>(
    reader: &mut Reader<'r>,
    text: Text<'r>,
    constraint: Record<'r>,
) -> Option<Expr> {
    let value = typed_expression(reader, text)?;
    let number_type =
        constraint.record("valueType").filter(|it| it.int("bitwidth").is_none_or(|width| width <= 64));
    let value = match value.ty {
        CppType::Wide if number_type.is_some() => Expr::call(Func::Plain, [value.expr]),
        CppType::Number(CppScalar::UINT64) if number_type.is_some_and(|it| it.is_a("F")) => {
            value.to_number(CppScalar::Double).expr
        }
        _ => value.expr,
    };
    if value != Expr::List(Vec::new()) || !constraint.is_a("Attr") {
        return Some(value);
    }

    let mut bases =
        std::iter::successors(Some(constraint), |it| it.record("baseAttr")).take(predicates::MAX_DEPTH);
    Some(match constraint.str("storageType").trim().rsplit("::").next() {
        Some("DictionaryAttr") => Expr::call(Func::EmptyDictionary, []),
        _ if bases.any(|it| it.is_a("AttrInterface")) => Expr::Null,
        Some("Attribute") => Expr::Null,
        _ => value,
    })
}

fn intern_constraint<'r>(reader: &mut Reader<'r>, record: Record<'r>, predicate: Expr) -> ConstraintId {
    let summary = match one_line(record.str("summary")) {
        summary if !summary.is_empty() => summary,
        _ if record.is_a("AttrOrTypeDef") => record.str("cppClassName").to_owned(),
        _ if record.is_anonymous() => record.classes().next_back().unwrap_or_default().to_owned(),
        _ => record.name().to_owned(),
    };
    add_constraint(reader, Constraint::new(summary, Box::new(predicate)))
}

fn add_constraint(reader: &mut Reader, constraint: Constraint) -> ConstraintId {
    let constraints = &mut reader.model.constraints;
    *reader.translations.constraints.entry(constraint).or_insert_with_key(|constraint| {
        constraints.push(constraint.clone());
        ConstraintId(constraints.len() - 1)
    })
}

/// The state of translating one constraint or expression.
struct Translator<'t, 'r> {
    reader: &'t mut Reader<'r>,
    op: Option<&'t Op>,
    /// The nearest record with a name, after which a hook for a whole text is named.
    owner: Option<Record<'r>>,
    /// The text being translated, for the positions of errors and hooks.
    text: Option<Text<'r>>,
    /// What `$_self` is.
    subject: Typed<'r>,
    /// The variables of the lambdas around, outermost first. Each is an expression of the value that is bound.
    variables: Vec<(String, Typed<'r>)>,
    /// The child of the `Concat` being translated.
    inner: Option<Record<'r>>,
    /// The `SubstLeaves` around that have to be applied to the text, outermost first.
    substitutions: Vec<(&'r str, &'r str)>,
    /// The arguments of the table's rule that is being expanded.
    arguments: Option<Vec<Typed<'r>>>,
    /// Whether the op or a variable has been named since this was last cleared.
    is_open: bool,
    depth: usize,
    steps: usize,
    /// Whether a bound on those two has been reported.
    has_given_up: bool,
}

impl<'t, 'r> Translator<'t, 'r> {
    fn new(reader: &'t mut Reader<'r>, op: Option<&'t Op>, owner: Option<Record<'r>>) -> Self {
        Self {
            reader,
            op,
            owner,
            text: None,
            subject: Typed::new(Expr::Subject, Kind::Type),
            variables: Vec::new(),
            inner: None,
            substitutions: Vec::new(),
            arguments: None,
            is_open: false,
            depth: 0,
            steps: 0,
            has_given_up: false,
        }
    }
}

/// What the code around an expression does with its value, which decides the trait of a hook.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    Truth,
    Type,
    Any,
}

/// The text is C++ that has no translation.
struct Untranslatable;

type Translated<'r> = Result<Typed<'r>, Untranslatable>;
