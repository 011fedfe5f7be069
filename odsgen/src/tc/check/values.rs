//! Assignments, and the scalar expressions in them.

use super::indices::loops_in;
use super::{AttrKind, Checker, Result};
use crate::diagnostic::Missed;
use crate::model::{ElementType, FunctionId, IndexOp, ScalarStep};
use crate::tablegen::plural;
use crate::tc::ast::{Def, Expr, Kind, Operator};
use crate::tc::vocabulary::{Function, Gives, scalar_type};

/// What one assignment has met so far.
#[derive(Default)]
struct Assignment<'a> {
    /// The indices in `<..>`.
    listed: Vec<&'a str>,
    /// The tensors that it reads.
    read: Vec<usize>,
}

/// A function as it is called.
struct Call<'a> {
    name: &'a str,
    /// Where the function is named.
    place: &'a str,
    angled: &'a [&'a str],
    arguments: &'a [Expr<'a>],
}

impl<'a> Checker<'a> {
    pub(super) fn statements(&mut self, def: &'a Def<'a>) -> Result {
        let inputs = def.inputs.len();
        // The outputs' indices come first among the loops.
        let targets =
            def.statements.iter().map(|it| self.target(&it.target, inputs)).collect::<Result<Vec<_>>>()?;
        if let Some(output) = (inputs..self.operands.len()).find(|output| !targets.contains(output)) {
            let name = self.operands[output].name;
            return Err(self.error(name, format!("the output `{name}` is never assigned")));
        }
        self.math.yields = vec![0; targets.len()];
        let mut assignments = Vec::new();
        for (statement, &output) in def.statements.iter().zip(&targets) {
            let mut assignment = Assignment::default();
            let value = self.value(&statement.value, &mut assignment)?;
            self.expect_type(value, self.math.tensors[output].element, &statement.value)?;
            self.math.yields[output - inputs] = value;
            assignments.push(assignment);
        }
        self.finish_loops(inputs)?;
        for ((statement, output), assignment) in def.statements.iter().zip(targets).zip(assignments) {
            self.check_reductions(statement.target.text, output, &assignment, inputs)?;
        }
        Ok(())
    }

    fn target(&mut self, target: &'a Expr<'a>, inputs: usize) -> Result<usize> {
        let (name, indices) = match &target.kind {
            Kind::Call { name, angled, arguments } if angled.is_empty() => (*name, Some(&arguments[..])),
            _ => (target.text, None),
        };
        let Some(output) = self.operand(name).filter(|&tensor| tensor >= inputs) else {
            let error = self.error(name, format!("`{name}` is not an output, so it cannot be assigned"));
            return Err(error.suggest(name, self.operand_names().skip(inputs)));
        };
        if let Some(first) = self.uses[output] {
            let error = self.error(target.text, format!("`{name}` is assigned twice"));
            return Err(error.label(self.span(first), "the other assignment"));
        }
        self.access(output, indices, target.text).map(|()| output)
    }

    fn check_reductions(
        &self,
        target: &str,
        output: usize,
        assignment: &Assignment,
        inputs: usize,
    ) -> Result {
        let spreads =
            |name: &&&str| self.loops.get_index_of(**name).is_some_and(|it| self.spreads(output, it));
        if let Some(name) = assignment.listed.iter().find(spreads) {
            let error = self.error(name, format!("`{name}` cannot be reduced, since it indexes the output"));
            return Err(error.label(self.span(target), "the output"));
        }
        let mut used = assignment.read.iter().flat_map(|&tensor| self.indices(tensor)).flat_map(loops_in);
        match used.find(|&position| !self.spreads(output, position)) {
            Some(position) if assignment.read.iter().all(|&tensor| tensor < inputs) => Err(self
                .error(
                    target,
                    format!("each `{}` overwrites this, so only the last would count", self.loops[position]),
                )
                .help(format!("to reduce, read the output too, as in `add({target}, ..)`"))),
            _ => Ok(()),
        }
    }

    /// The number of the value that an expression gives.
    fn value(&mut self, expr: &'a Expr<'a>, assignment: &mut Assignment<'a>) -> Result<usize> {
        let operator = |name, arguments| Call { name, place: expr.text, angled: &[], arguments };
        let call = match &expr.kind {
            Kind::Name if self.operand(expr.text).is_some() => {
                return self.read(expr.text, None, expr, assignment);
            }
            Kind::Call { name, angled, arguments } if angled.is_empty() && self.operand(name).is_some() => {
                return self.read(name, Some(arguments), expr, assignment);
            }
            Kind::Call { name, angled, arguments } => Call { name, place: name, angled, arguments },
            Kind::Negated(operand) => operator("neg", std::slice::from_ref(&**operand)),
            Kind::Binary(Operator::Minus, operands) => operator("sub", &operands[..]),
            Kind::Binary(Operator::Other(IndexOp::Add), operands) => operator("add", &operands[..]),
            Kind::Binary(Operator::Other(IndexOp::Mul), operands) => operator("mul", &operands[..]),
            _ => {
                return Err(self
                    .error(expr.text, "a value is an element of an operand, or a function of such values")
                    .suggest(expr.text, self.operand_names())
                    .note("a number can come in as a scalar input, such as `alpha: f32`"));
            }
        };
        self.call(&call, assignment)
    }

    fn read(
        &mut self,
        name: &str,
        indices: Option<&'a [Expr<'a>]>,
        expr: &'a Expr<'a>,
        assignment: &mut Assignment,
    ) -> Result<usize> {
        let tensor = self.operand(name).expect("the caller has found it");
        assignment.read.push(tensor);
        self.access(tensor, indices, expr.text).map(|()| tensor)
    }

    fn call(&mut self, call: &Call<'a>, assignment: &mut Assignment<'a>) -> Result<usize> {
        let Call { name, place, angled, arguments } = *call;
        let (functions, chooser) = self.functions(name, place)?;
        let signature = functions[0];
        if arguments.len() != signature.arguments.len() {
            let takes = plural(signature.arguments.len(), "argument");
            let error = self.error(place, format!("`{name}` takes {takes}, but has {}", arguments.len()));
            let lacks_output = !angled.is_empty() && arguments.len() + 1 == signature.arguments.len();
            return Err(if lacks_output {
                error.help("a reduction names the output as an argument too")
            } else {
                error
            });
        }
        let given = match (signature.result, angled) {
            (Gives::Named, [ty]) => Some(self.element_type(ty)?),
            (Gives::Named, _) => {
                return Err(self.error(place, format!("`{name}` needs a type, as in `{name}<f32>(..)`")));
            }
            (result, listed) => {
                listed.iter().try_for_each(|index| self.loop_named(index).map(drop))?;
                assignment.listed.extend(listed);
                if let Gives::Fixed(ty) = result { Some(ElementType::Fixed(ty.common)) } else { None }
            }
        };
        let (mut values, mut free) = (Vec::new(), None);
        for (argument, wanted) in arguments.iter().zip(&signature.arguments) {
            let value = self.value(argument, assignment)?;
            let wanted = wanted
                .map_or_else(|| *free.get_or_insert(self.type_of(value)), |ty| ElementType::Fixed(ty.common));
            self.expect_type(value, wanted, argument)?;
            values.push(value);
        }
        let ty = given.or(free).expect("the vocabulary has checked that each result has a type");
        let from = values.last().map_or(ty, |&last| self.type_of(last));
        let known = |ty| if let ElementType::Fixed(ty) = ty { scalar_type(ty.name()) } else { None };
        if !functions.iter().all(|function| function.may_apply(known(from), known(ty))) {
            let (from, to) = (self.type_name(from), self.type_name(ty));
            let goal =
                if signature.result == Gives::Named { format!(" and give `{to}`") } else { String::new() };
            return Err(self.error(place, format!("`{name}` cannot take `{from}`{goal}")));
        }
        let number = |function: &&Function| {
            FunctionId(self.called.insert_full(function.model.name.clone(), function.model.clone()).0)
        };
        let functions = functions.iter().map(number).collect();
        self.math.steps.push(ScalarStep { functions, chooser, arguments: values, ty });
        Ok(self.operands.len() + self.math.steps.len() - 1)
    }

    /// The function of this name, or those among which the attribute of this name chooses, with its slot.
    fn functions(&self, name: &str, place: &str) -> Result<(Vec<&'a Function>, Option<usize>)> {
        let vocabulary = self.vocabulary;
        let is_chooser = |attr: &&super::Attribute| attr.name == name;
        if let Some(&AttrKind::Choice(choice)) =
            self.attributes.iter().find(is_chooser).map(|attr| &attr.kind)
        {
            return Ok((
                vocabulary.cases(vocabulary.records.get(choice)).collect(),
                self.needed_attribute(name, place)?,
            ));
        }
        let function = vocabulary.function(name).ok_or_else(|| match self.operand(name) {
            Some(_) => self.error(place, format!("`{name}` is an operand, so it takes no `<..>`")),
            None => self
                .error(place, format!("there is no tensor or function `{name}`"))
                .missed(Missed::Unnamed)
                .suggest(name, self.operand_names().chain(vocabulary.function_names())),
        })?;
        Ok((vec![function], None))
    }

    fn type_of(&self, value: usize) -> ElementType {
        match value.checked_sub(self.operands.len()) {
            Some(step) => self.math.steps[step].ty,
            None => self.math.tensors[value].element,
        }
    }

    fn expect_type(&self, value: usize, wanted: ElementType, expr: &Expr) -> Result {
        let (actual, wanted) = (self.type_name(self.type_of(value)), self.type_name(wanted));
        if actual == wanted {
            return Ok(());
        }
        let error = self.error(expr.text, format!("this is of type `{actual}`, but `{wanted}` is needed"));
        Err(error.help(format!("convert it with `cast<{wanted}>(..)`")))
    }
}
