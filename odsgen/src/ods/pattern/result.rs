//! The result patterns of a rule.

use std::rc::Rc;

use super::symbols::{Item, Shape, split};
use super::{Checked, Compiler, Signature, describe, is_directive, operator, span_of};
use crate::diagnostic::Diagnostic;
use crate::model::{Arity, Expr, Inference, Part, Place, Presence, RuleStep};
use crate::ods::enums::case_value;
use crate::tablegen::{Dag, DagArg, Record};

/// The arguments of a node, and the directives that follow them.
struct Node<'r> {
    arguments: Vec<DagArg<'r>>,
    location: Option<Dag<'r>>,
    return_type: Option<Dag<'r>>,
}

impl<'r> Node<'r> {
    fn of(dag: Dag<'r>) -> Self {
        let mut node = Node { arguments: dag.args().collect(), location: None, return_type: None };
        while let Some(last) = node.arguments.last().and_then(|arg| arg.value.as_dag()) {
            match () {
                () if node.location.is_none() && is_directive(last, "location") => node.location = Some(last),
                () if node.return_type.is_none() && is_directive(last, "returnType") => {
                    node.return_type = Some(last)
                }
                () => break,
            }
            node.arguments.pop();
        }
        node
    }
}

impl<'r> Compiler<'_, 'r> {
    /// The last result patterns replace the root's results, and those before them only help.
    pub(super) fn rewrite(&mut self, root: &Signature) -> Checked<()> {
        let patterns = self.dags("resultPatterns");
        let mut unreplaced = root.op.results.len();
        let mut offsets = vec![None; patterns.len()];
        for (index, &dag) in patterns.iter().enumerate().rev() {
            let count = self.count_results(dag)?;
            if count > 0 && unreplaced > 0 {
                unreplaced = unreplaced.checked_sub(count).ok_or_else(|| {
                    let message = format!(
                        "this gives {count} values, and `{}` needs only {unreplaced} more",
                        root.op.name
                    );
                    Diagnostic::error(span_of(dag), message)
                        .help("pick one result by naming the node, as in `:$name__0`")
                })?;
                offsets[index] = Some(unreplaced);
            }
        }
        if unreplaced > 0 {
            let count = root.op.results.len();
            let message = format!(
                "the result patterns replace only {} of the {count} results of `{}`",
                count - unreplaced,
                root.op.name
            );
            return Err(Diagnostic::error(
                patterns.last().map_or(self.record.span(), |&it| span_of(it)),
                message,
            ));
        }
        self.locate(None)?;
        let mut values = Vec::new();
        for (dag, offset) in patterns.into_iter().zip(offsets) {
            let made = self.build(dag, offset)?;
            if offset.is_some() {
                self.expect(&made, &Shape::Values, span_of(dag), &format!("a result of `{}`", root.op.name))?;
                values.push(made.place);
            }
        }
        for dag in self.dags("supplementalPatterns") {
            self.build(dag, None)?;
        }
        self.push(RuleStep::Replace(values)).map(drop)
    }

    fn count_results(&mut self, dag: Dag<'r>) -> Checked<usize> {
        let record = operator(dag)?;
        Ok(match () {
            () if dag.head().name.is_some_and(|name| split(name.as_str()).1.is_some()) => 1,
            () if record.is_a("Op") => self.trials.signature(record).op.results.len(),
            () if record.is_a("NativeCodeCall") => returns(record),
            () => 1,
        })
    }

    /// `offset` is the first of the root's result groups that the node replaces, if it does.
    fn build(&mut self, dag: Dag<'r>, offset: Option<usize>) -> Checked<Item> {
        let (record, node) = (operator(dag)?, Node::of(dag));
        let made = match (record.name(), &node.arguments[..]) {
            _ if record.is_a("Op") => self.create(dag, record, &node, offset)?,
            _ if record.is_a("NativeCodeCall") && node.return_type.is_none() => {
                let arguments = self.arguments(&node.arguments)?;
                self.located(node.location, |this| this.native_call(record, None, &arguments))?
            }
            ("replaceWithValue", &[only]) if dag.args().len() == 1 => self.argument(only)?,
            ("replaceWithValue", _) => {
                return Err(Diagnostic::error(span_of(dag), "`replaceWithValue` takes one value"));
            }
            ("variadic", _) => {
                let mut members = Vec::new();
                for arg in dag.args() {
                    let member = self.argument(arg)?;
                    self.expect(&member, &Shape::Values, arg.span(), "a member of `variadic`")?;
                    members.push(member.place);
                }
                self.item(RuleStep::List(members), Shape::Values)?
            }
            _ => {
                let (span, name) = node
                    .return_type
                    .map_or((span_of(dag), describe(record)), |it| (span_of(it), "returnType".into()));
                let error =
                    Diagnostic::error(span, format!("`{name}` cannot stand here in a result pattern"));
                let is_trailing = matches!(name.as_str(), "location" | "returnType");
                return Err(if is_trailing {
                    error.help("it goes once, after the arguments of an op")
                } else {
                    error
                });
            }
        };
        self.define(dag.head().name, &made)?;
        match dag.head().name {
            Some(name) => self.select(&made, name),
            None => self.results(&made),
        }
    }

    fn arguments(&mut self, args: &[DagArg<'r>]) -> Checked<Vec<Item>> {
        args.iter().map(|&arg| self.argument(arg)).collect()
    }

    fn argument(&mut self, arg: DagArg<'r>) -> Checked<Item> {
        let value = arg.value;
        let made = match (value.as_dag(), value.as_record(), arg.name) {
            (Some(dag), ..) => self.build(dag, None)?,
            (_, Some(record), name) if record.is_a("NativeCodeCall") => {
                let subject = name.map(|name| self.lookup(name)).transpose()?;
                return self.native_call(record, subject, &[]);
            }
            (_, Some(record), _) if record.is_a("ConstantAttr") || record.is_a("ConstantProp") => {
                self.constant(record)?
            }
            (_, Some(record), _) if record.is_a("EnumCase") => {
                self.literal(case_value(self.reader.records, record).map_or(Expr::Null, Expr::Int))?
            }
            (_, Some(record), _)
                if record.is_a("TypeConstraint") && !record.str("builderCall").is_empty() =>
            {
                self.code(record, record.text("builderCall").expect("it is not empty"))?
            }
            (_, Some(record), _) => {
                return Err(Diagnostic::error(arg.span(), format!("`{}` gives no value", describe(record)))
                    .help("use a bound name, a `ConstantAttr`, the case of an enum, or a `NativeCodeCall`"));
            }
            (.., Some(name)) if value.is_unset() => return self.lookup(name),
            _ => match (value.as_text(), value.as_int()) {
                (Some(text), _) => self.code(self.record, text)?,
                (_, Some(number)) => self.literal(Expr::Int(number))?,
                _ if value.is_unset() => {
                    self.item(RuleStep::Evaluate(Box::new(Expr::Null), 0, Vec::new()), Shape::Native(1))?
                }
                _ => return Err(Diagnostic::error(arg.span(), format!("`{value}` gives no value"))),
            },
        };
        self.define(arg.name, &made)?;
        Ok(made)
    }

    fn literal(&mut self, value: Expr) -> Checked<Item> {
        self.item(RuleStep::Evaluate(Box::new(value), 0, Vec::new()), Shape::Attr)
    }

    fn create(
        &mut self,
        dag: Dag<'r>,
        record: Record<'r>,
        node: &Node<'r>,
        offset: Option<usize>,
    ) -> Checked<Item> {
        let signature = self.trials.signature(record);
        let op = &signature.op;
        if !op.successors.is_empty() {
            return Err(Diagnostic::error(
                span_of(dag),
                format!("a rule cannot make `{}`, which has successors", op.name),
            )
            .help("make it in a `NativeCodeCall`"));
        }
        let may_lack = |part: &Part| match *part {
            Part::Attr(index) => !matches!(op.attributes[index].presence, Presence::Required),
            _ => op.values(*part).is_some_and(|it| it.arity != Arity::One),
        };
        let omitted = signature.arguments.get(node.arguments.len()..);
        if !omitted
            .is_some_and(|parts| parts.iter().all(|part| matches!(part, Part::Attr(_)) && may_lack(part)))
        {
            return Err(signature.miscounted(dag, node.arguments.len()));
        }
        let mut parts = Vec::new();
        for (&arg, &part) in node.arguments.iter().zip(&signature.arguments) {
            let what = format!("`{}` of `{}`", signature.label(part), op.name);
            if arg.value.is_unset() && arg.name.is_none() {
                if may_lack(&part) {
                    continue;
                }
                return Err(Diagnostic::error(arg.span(), format!("{what} cannot be left out")));
            }
            let item = self.argument(arg)?;
            self.expect(&item, &Shape::of(&signature, part), arg.span(), &what)?;
            parts.push((part, item.place));
        }
        let is_partial = dag.head().name.is_some_and(|name| split(name.as_str()).1.is_some());
        let types = self.result_types(dag, &signature, node.return_type, offset.filter(|_| !is_partial))?;
        parts.extend((0..).map(Part::Result).zip(types));
        let step = RuleStep::Create(op.name.clone(), parts);
        self.located(node.location, |this| this.item(step, Shape::Op(Rc::clone(&signature))))
    }

    /// The type of each result group, or none if the op finds its own.
    fn result_types(
        &mut self,
        dag: Dag<'r>,
        signature: &Signature,
        given: Option<Dag<'r>>,
        offset: Option<usize>,
    ) -> Checked<Vec<Place>> {
        let (op, count) = (&signature.op, signature.op.results.len());
        match (given, &op.inference, offset) {
            (Some(given), ..) => {
                let types = self.arguments(&given.args().collect::<Vec<_>>())?.into_iter().map(|it| it.place);
                match &op.results[..] {
                    [only] if only.arity == Arity::Variadic => {
                        Ok(vec![self.push(RuleStep::List(types.collect()))?])
                    }
                    _ if types.len() == count => Ok(types.collect()),
                    _ => {
                        let message = format!(
                            "`returnType` needs one type for each result of `{}`, which has {count}",
                            op.name
                        );
                        Err(Diagnostic::error(span_of(given), message))
                    }
                }
            }
            (_, Inference::Deduced(_), _) | (_, Inference::Hook, None) => Ok(Vec::new()),
            (.., Some(offset)) => (offset..offset + count)
                .map(|index| self.push(RuleStep::Part(0, Part::Result(index))))
                .collect(),
            _ if count == 0 => Ok(Vec::new()),
            _ => Err(Diagnostic::error(
                span_of(dag),
                format!("the result types of `{}` do not follow from its arguments", op.name),
            )
            .help("give them with a last argument such as `(returnType $x)`")),
        }
    }

    /// Requires an item to have a shape, and not to be a result of the op that it helps to replace.
    fn expect(&self, item: &Item, wanted: &Shape, span: crate::source::Span, what: &str) -> Checked<()> {
        let step = item.place.checked_sub(1).map(|index| &self.steps[index]);
        let message = match step {
            Some(RuleStep::Part(0, Part::Result(_)) | RuleStep::Results(0)) => {
                format!("{what} cannot be a result of the op that is replaced")
            }
            _ if item.shape.fits(wanted) => return Ok(()),
            _ if wanted.is_attr() => {
                format!("{what} must be an attribute, and this is {}", item.shape.describe())
            }
            _ => format!("{what} must be a value, and this is {}", item.shape.describe()),
        };
        Err(Diagnostic::error(span, message))
    }

    fn located(
        &mut self,
        location: Option<Dag<'r>>,
        make: impl FnOnce(&mut Self) -> Checked<Item>,
    ) -> Checked<Item> {
        if location.is_none() {
            return make(self);
        }
        self.locate(location)?;
        let made = make(self)?;
        self.locate(None)?;
        Ok(made)
    }

    /// Sets the location of new ops. Without a directive, it is that of all matched ops.
    fn locate(&mut self, directive: Option<Dag<'r>>) -> Checked<()> {
        let Some(dag) = directive else {
            return self.push(RuleStep::Locate(String::new(), self.matched.clone())).map(drop);
        };
        let (mut label, mut parts) = (None, Vec::new());
        for arg in dag.args() {
            match (arg.value.as_text(), arg.name.map(|name| self.bound(name)).transpose()?) {
                (Some(text), _) if label.is_none() => label = Some(text.as_str()),
                (None, Some(item)) if !item.shape.is_attr() => parts.push(item.place),
                _ => {
                    return Err(Diagnostic::error(
                        arg.span(),
                        "`location` takes the names of ops and values, and at most one string",
                    ));
                }
            }
        }
        if dag.args().len() == 0 {
            return Err(Diagnostic::error(span_of(dag), "`location` needs a name or a string"));
        }
        self.push(RuleStep::Locate(label.unwrap_or_default().to_owned(), parts)).map(drop)
    }
}

/// How many things a `NativeCodeCall` gives.
pub(super) fn returns(call: Record) -> usize {
    call.int("numReturns").map_or(1, |count| count.clamp(0, u16::MAX.into()) as usize)
}
