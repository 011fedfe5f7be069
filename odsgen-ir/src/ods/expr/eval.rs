//! The interpreter.

use std::cell::Cell;

use smallvec::SmallVec;

use super::class::Members;
use super::func::call;
use super::{Halt, List, Outcome, Require, Val};
use crate::ods::{Arity, Expr, Group, Instances, Literal, OpDef, Sort};
use crate::{Attr, Context, Op, Type, Value, ods};

/// What an expression can refer to.
#[derive(Clone, Copy)]
pub(super) struct Scope<'s, 'c> {
    ctx: &'c Context,
    op: Option<Op>,
    has_used_op: &'s Cell<bool>,
    subject: &'s Val<'c>,
    variable: Option<&'s Binding<'s, 'c>>,
}

struct Binding<'s, 'c> {
    value: Val<'c>,
    outer: Option<&'s Binding<'s, 'c>>,
}

impl<'c> Scope<'_, 'c> {
    /// Runs `task` in a new scope, and also tells whether it looked at the op.
    pub fn run<T>(
        ctx: &'c Context,
        op: Option<Op>,
        subject: &Val<'c>,
        task: impl FnOnce(&Scope<'_, 'c>) -> T,
    ) -> (T, bool) {
        let has_used_op = Cell::new(false);
        (task(&Scope { ctx, op, has_used_op: &has_used_op, subject, variable: None }), has_used_op.get())
    }

    pub fn truth(&self, expr: &Expr) -> Outcome<bool> {
        match *expr {
            Expr::Bool(value) => Ok(value),
            Expr::Among(types) => {
                Ok(self.subject.as_type(self.ctx).is_some_and(|ty| types.iter().any(|&it| ty == it.into())))
            }
            Expr::Is(class) => class.has(self.ctx, self.subject),
            Expr::All(items) => junction(true, items.iter().map(|item| self.truth(item))),
            Expr::Any(items) => junction(false, items.iter().map(|item| self.truth(item))),
            Expr::Not(operand) => self.truth(operand).map(|truth| !truth),
            Expr::Shared(expr) => self.truth(expr),
            Expr::Each([list, body]) => {
                let list = self.list(list)?.sample();
                junction(
                    true,
                    list.iter(self.ctx).map(|element| self.bind(element, |scope| scope.truth(body))),
                )
            }
            _ => self.value(expr).map(|value| value.is_true()),
        }
    }

    pub fn value(&self, expr: &Expr) -> Outcome<Val<'c>> {
        let ctx = self.ctx;
        Ok(match *expr {
            Expr::Null => Val::Null,
            Expr::Int(value) => Val::Int(value),
            Expr::Float(value) => Val::Float(f64::from_bits(value)),
            Expr::Str(text) => Val::Str(text),
            Expr::Type(ty) => Val::Type(ty.into()),
            Expr::AffineMaps(dims, maps) => super::index::affine_maps(ctx, dims, maps).require()?.into(),
            Expr::List(items) => self.values(items)?.into_iter().collect(),
            Expr::Subject => self.subject.clone(),
            Expr::Variable(index) => {
                let mut outwards = std::iter::successors(self.variable, |binding| binding.outer);
                outwards.nth(index).require()?.value.clone()
            }
            Expr::Op => Val::Op(self.op()?),
            Expr::Operand(_) | Expr::Result(_) | Expr::Slot(_) | Expr::Region(_) | Expr::Successor(_) => {
                part(ctx, self.op()?, expr).require()?
            }
            Expr::As(class) => match self.subject {
                Val::Null => Val::Null,
                subject => class.has(ctx, subject)?.then(|| subject.clone()).require()?,
            },
            Expr::Bool(_)
            | Expr::Among(_)
            | Expr::Is(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Not(_)
            | Expr::Each(_) => Val::Bool(self.truth(expr)?),
            Expr::If([condition, then, otherwise]) => {
                self.value(if self.truth(condition)? { then } else { otherwise })?
            }
            Expr::With([subject, body]) => Scope { subject: &self.value(subject)?, ..*self }.value(body)?,
            Expr::Let([value, body]) => self.bind(self.value(value)?, |scope| scope.value(body))?,
            Expr::Map([list, body]) => {
                self.list(list)?.map(ctx, |element| self.bind(element, |scope| scope.value(body)))?
            }
            Expr::Call(func, [only]) => call(func, ctx, &[self.value(only)?])?,
            Expr::Call(func, [first, second]) => call(func, ctx, &[self.value(first)?, self.value(second)?])?,
            Expr::Call(func, arguments) => call(func, ctx, &self.values(arguments)?)?,
            Expr::Get(Sort::Type, def, arguments) => {
                let def = def.resolve(|name| ctx.type_def(name)).ok_or(Halt::Unknown)?;
                def.get::<Type>(ctx, &mut self.literals(arguments)?).ok().require()?.into()
            }
            Expr::Get(Sort::Attr, def, arguments) => {
                let def = def.resolve(|name| ctx.attr_def(name)).ok_or(Halt::Unknown)?;
                def.get::<Attr>(ctx, &mut self.literals(arguments)?).ok().require()?.into()
            }
            Expr::Hook(hook, arguments) => match hook.ok_or(Halt::Unknown)?(ctx, &self.values(arguments)?) {
                Val::Unknown => return Err(Halt::Unknown),
                value => value,
            },
            Expr::Rust(make) => Val::from_literal(ctx, make.ok_or(Halt::Unknown)?(ctx)),
            Expr::Shared(expr) => self.value(expr)?,
        })
    }

    pub fn value_with(&self, expr: &Expr, variables: &[Val<'c>]) -> Outcome<Val<'c>> {
        let Some((first, rest)) = variables.split_first() else { return self.value(expr) };
        self.bind(first.clone(), |scope| scope.value_with(expr, rest))
    }

    fn op(&self) -> Outcome<Op> {
        self.has_used_op.set(true);
        self.op.ok_or(Halt::Unknown)
    }

    fn list(&self, expr: &Expr) -> Outcome<List<'c>> {
        self.value(expr)?.as_list(self.ctx).require()
    }

    fn values(&self, exprs: &[Expr]) -> Outcome<SmallVec<[Val<'c>; 4]>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn literals(&self, exprs: &[Expr]) -> Outcome<Vec<Literal>> {
        exprs.iter().map(|expr| self.value(expr)?.to_literal(self.ctx).require()).collect()
    }

    fn bind<T>(&self, value: Val<'c>, task: impl FnOnce(&Scope<'_, 'c>) -> T) -> T {
        task(&Scope { variable: Some(&Binding { value, outer: self.variable }), ..*self })
    }
}

/// `&&` if `is_all`, and else `||`. An item that decides the answer outweighs those that have none.
fn junction(is_all: bool, items: impl Iterator<Item = Outcome<bool>>) -> Outcome<bool> {
    let mut outcome = Ok(is_all);
    for item in items {
        match item {
            Ok(truth) if truth == is_all => {}
            Ok(truth) => return Ok(truth),
            // An unknown test may be the guard that would have kept a later item from being evaluated.
            Err(halt) => outcome = outcome.and(Err(halt)),
        }
    }
    outcome
}

/// The operands, results, attribute, regions or successors that `part` names.
fn part<'c>(ctx: &'c Context, op: Op, part: &Expr) -> Option<Val<'c>> {
    let def = op.def(ctx)?;
    let values = |group: &Group, values: &'c [Value]| match group.arity {
        Arity::One | Arity::Optional => values.first().copied().into(),
        Arity::Variadic | Arity::Nested(_) => Val::List(List::Values(values)),
    };
    Some(match *part {
        Expr::Operand(index) => values(def.operands.get(index)?, ods::operands(ctx, op, index)),
        Expr::Result(index) => values(def.results.get(index)?, ods::results(ctx, op, index)),
        Expr::Slot(index) => (*op.slots(ctx).get(index)?).into(),
        Expr::Region(index) => trailing(def.regions, op.regions(ctx), index)?,
        Expr::Successor(index) => trailing(def.successors, op.successors(ctx), index)?,
        _ => return None,
    })
}

/// One of `items`, or the rest of them if its group is variadic.
fn trailing<'c, T: Copy + Into<Val<'c>>>(groups: &[Group], items: &[T], index: usize) -> Option<Val<'c>> {
    match groups.get(index)?.arity {
        Arity::One => items.get(index).map(|&item| item.into()),
        _ => Some(items.get(index..)?.iter().copied().collect()),
    }
}

/// The part of an op that has this name.
pub(super) fn named_part<'c>(ctx: &'c Context, op: Op, name: &str) -> Option<Val<'c>> {
    let def: &OpDef = op.def(ctx)?;
    let find = |groups: &[Group]| groups.iter().position(|group| group.name == name);
    let found = (def.slot_index(name).map(Expr::Slot))
        .or_else(|| find(def.operands).map(Expr::Operand))
        .or_else(|| find(def.results).map(Expr::Result))
        .or_else(|| find(def.regions).map(Expr::Region));
    part(ctx, op, &found?)
}
