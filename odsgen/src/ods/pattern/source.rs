//! The source pattern of a rule, and its constraints.

use std::rc::Rc;

use super::symbols::{Item, Shape, split};
use super::{Checked, Compiler, Signature, describe, is_directive, operator, span_of};
use crate::diagnostic::Diagnostic;
use crate::model::{Expr, RuleStep};
use crate::ods::enums::case_value;
use crate::ods::expr::translate_constraint;
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record};

impl<'r> Compiler<'_, 'r> {
    pub(super) fn match_root(&mut self, dag: Dag<'r>) -> Checked<Rc<Signature>> {
        let record = operator(dag)?;
        if !record.is_a("Op") {
            let message =
                format!("a source pattern starts with an op, and `{}` is not one", describe(record));
            return Err(Diagnostic::error(span_of(dag), message));
        }
        let signature = self.trials.signature(record);
        let root = Item { place: 0, shape: Shape::Op(Rc::clone(&signature)) };
        self.define(dag.head().name, &root)?;
        self.match_op(dag, 0, &signature)?;
        Ok(signature)
    }

    fn match_op(&mut self, dag: Dag<'r>, place: usize, signature: &Signature) -> Checked<()> {
        self.matched.push(place);
        if width(dag) != signature.arguments.len() {
            return Err(signature.miscounted(dag, width(dag)));
        }
        let mut parts = signature.arguments.iter();
        self.match_arguments(dag, &mut |this| {
            this.part(place, signature, *parts.next().expect("they were counted"))
        })
    }

    /// Matches the arguments of a node with what `next` gives, which is asked [`width`] times.
    fn match_arguments(
        &mut self,
        dag: Dag<'r>,
        next: &mut dyn FnMut(&mut Self) -> Checked<Item>,
    ) -> Checked<()> {
        for arg in dag.args() {
            let first = next(self)?;
            let Some(either) = as_either(arg) else {
                self.match_argument(arg, &first)?;
                continue;
            };
            let second = next(self)?;
            if either.args().len() != 2
                || !matches!((&first.shape, &second.shape), (Shape::Value, Shape::Value))
            {
                return Err(Diagnostic::error(
                    span_of(either),
                    "`either` takes two neighbouring operands of one value each",
                ));
            }
            self.push(RuleStep::Either(first.place, second.place))?;
            either.args().zip([first, second]).try_for_each(|(arg, item)| self.match_argument(arg, &item))?;
        }
        Ok(())
    }

    fn match_argument(&mut self, arg: DagArg<'r>, item: &Item) -> Checked<()> {
        match (arg.value.as_dag(), arg.value.as_record()) {
            (Some(dag), _) => self.match_node(dag, item)?,
            (_, Some(constraint)) => self.match_leaf(constraint, arg.span(), item)?,
            _ if arg.value.is_unset() => {}
            _ => {
                return Err(Diagnostic::error(arg.span(), format!("`{}` is not a constraint", arg.value))
                    .help("match an attribute's value with `ConstantAttr<I32Attr, \"0\">`"));
            }
        }
        self.capture(arg.name, item)
    }

    fn match_node(&mut self, dag: Dag<'r>, item: &Item) -> Checked<()> {
        let (record, name) = (operator(dag)?, dag.head().name);
        let needs = |wanted: &str| {
            let message = format!(
                "`{}` matches {wanted}, and this argument is {}",
                describe(record),
                item.shape.describe()
            );
            Diagnostic::error(span_of(dag), message)
        };
        if is_directive(dag, "variadic") {
            if !matches!(item.shape, Shape::Values) {
                return Err(needs("a list of values"));
            }
            self.push(RuleStep::Sized(item.place, width(dag)))?;
            self.match_elements(dag, item, &Shape::Value)?;
            return self.capture(name, item);
        }
        if !record.is_a("Op") && !record.is_a("NativeCodeCall") {
            return Err(Diagnostic::error(
                span_of(dag),
                format!("`{}` cannot stand here in a source pattern", describe(record)),
            ));
        }
        match item.shape {
            Shape::Values => {
                return Err(needs("a value").help("match the members of a list with `(variadic ...)`"));
            }
            Shape::Attr | Shape::OptionalAttr => return Err(needs("a value")),
            _ => {}
        }
        if record.is_a("Op") {
            return self.match_definition(dag, record, item);
        }
        match (record.name(), &dag.args().collect::<Vec<_>>()[..]) {
            ("ConstantLikeMatcher", &[only]) => {
                let value = self.item(RuleStep::Constant(item.place), Shape::Attr)?;
                self.match_argument(only, &value)?;
            }
            ("ConstantLikeMatcher", _) => {
                return Err(Diagnostic::error(
                    span_of(dag),
                    "`ConstantLikeMatcher` takes one argument: the attribute",
                ));
            }
            _ => {
                let op = self.push(RuleStep::Definition(item.place, String::new()))?;
                let found = self.native_matcher(record, op, width(dag))?;
                self.match_elements(dag, &found, &Shape::Native(1))?;
            }
        }
        self.capture(name, item)
    }

    fn match_elements(&mut self, dag: Dag<'r>, list: &Item, shape: &Shape) -> Checked<()> {
        let mut indices = 0..;
        self.match_arguments(dag, &mut |this| {
            this.item(RuleStep::Element(list.place, indices.next().unwrap_or_default()), shape.clone())
        })
    }

    fn match_definition(&mut self, dag: Dag<'r>, record: Record<'r>, value: &Item) -> Checked<()> {
        let signature = self.trials.signature(record);
        if signature.op.results.is_empty() {
            let message = format!("`{}` has no result, so it cannot define an operand", signature.op.name);
            return Err(Diagnostic::error(span_of(dag), message));
        }
        let op = self.item(
            RuleStep::Definition(value.place, signature.op.name.clone()),
            Shape::Op(Rc::clone(&signature)),
        )?;
        self.capture(dag.head().name, &op)?;
        if let Some(name) = dag.head().name.filter(|name| split(name.as_str()).1.is_some()) {
            let result = self.select(&op, name)?;
            self.push(RuleStep::Equal(result.place, value.place))?;
        }
        self.match_op(dag, op.place, &signature)
    }

    fn match_leaf(&mut self, constraint: Record<'r>, span: Span, item: &Item) -> Checked<()> {
        let is = |class| constraint.is_a(class);
        let wanted = match () {
            () if is("TypeConstraint") => Shape::Values,
            () if is("AttrConstraint") || is("PropConstraint") || is("EnumCase") => Shape::Attr,
            () if is("Constraint") => return self.predicate(constraint, Some(item.clone()), &[]),
            () => {
                let error =
                    Diagnostic::error(span, format!("`{}` is not a constraint", describe(constraint)));
                return Err(if is("Op") {
                    error.help("put an op in parentheses, with its arguments")
                } else {
                    error
                });
            }
        };
        if !item.shape.fits(&wanted) {
            let subject = if wanted.is_attr() { "an attribute" } else { "the type of a value" };
            let message = format!(
                "`{}` constrains {subject}, and this is {}",
                describe(constraint),
                item.shape.describe()
            );
            return Err(Diagnostic::error(span, message));
        }
        let step = match is("EnumCase").then(|| case_value(self.reader.records, constraint)).flatten() {
            Some(case) => RuleStep::Equal(
                item.place,
                self.push(RuleStep::Evaluate(Box::new(Expr::Int(case)), 0, Vec::new()))?,
            ),
            None => RuleStep::Meets(item.place, translate_constraint(self.reader, constraint)),
        };
        self.push(step).map(drop)
    }

    /// One of the constraints after the patterns: `(Constraint:$self $first, $second)`.
    pub(super) fn constraint(&mut self, dag: Dag<'r>) -> Checked<()> {
        let record = operator(dag)?;
        if !record.is_a("Constraint") {
            return Err(Diagnostic::error(
                span_of(dag),
                format!("`{}` is not a constraint", describe(record)),
            ));
        }
        let subject = dag.head().name.map(|name| self.lookup(name)).transpose()?;
        let argument = |arg: DagArg<'r>| match arg.name.filter(|_| arg.value.is_unset()) {
            Some(name) => self.lookup(name),
            None => Err(Diagnostic::error(
                arg.span(),
                "a constraint takes only names that the source pattern binds",
            )),
        };
        let arguments = dag.args().map(argument).collect::<Checked<Vec<_>>>()?;
        let is_about_one =
            ["TypeConstraint", "AttrConstraint", "PropConstraint"].iter().any(|class| record.is_a(class));
        match (subject.as_ref(), &arguments[..]) {
            (Some(only), []) | (None, [only]) if is_about_one => self.match_leaf(record, span_of(dag), only),
            _ if is_about_one => {
                let name = describe(record);
                Err(Diagnostic::error(span_of(dag), format!("`{name}` constrains one thing"))
                    .help(format!("write `({name}:$name)`")))
            }
            _ => self.predicate(record, subject, &arguments),
        }
    }
}

fn as_either(arg: DagArg<'_>) -> Option<Dag<'_>> {
    arg.value.as_dag().filter(|&dag| is_directive(dag, "either"))
}

/// How many things the arguments of a node match.
fn width(dag: Dag) -> usize {
    dag.args().map(|arg| if as_either(arg).is_some() { 2 } else { 1 }).sum()
}
