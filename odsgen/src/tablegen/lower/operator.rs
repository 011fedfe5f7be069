//! The types that each `!` operator takes and gives.

use std::fmt;

use smallvec::SmallVec;

use super::Lowerer;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::eval::{Fit, Op, Typed, plural};
use crate::tablegen::heap::Val;
use crate::tablegen::shape::{ShapeId, Ty};
use crate::tablegen::symbol::Sym;
use crate::tablegen::syntax::ast::{Expr, ExprKind, Name, Type};
use crate::tablegen::syntax::token::{Operator, TypeArgument};

/// Names an operand in a message.
#[derive(Clone, Copy)]
struct OperandOf(Operator);

impl fmt::Display for OperandOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this operand of `{}`", self.0)
    }
}

/// What an operand may be.
#[derive(Clone, Copy)]
enum Takes {
    Anything,
    Int,
    String,
    Dag,
    Record,
    List,
    /// What has a size.
    Container,
    /// What picks an argument of a dag.
    Key,
    Strings,
    StringsOrInts,
    IntOrList,
}

impl Takes {
    /// The operands of `operator`. The last stands for any that follow.
    fn of(operator: Operator) -> &'static [Takes] {
        use Operator as O;
        use Takes::*;
        match operator {
            O::Add
            | O::Sub
            | O::Mul
            | O::Div
            | O::And
            | O::Or
            | O::Xor
            | O::Shl
            | O::Sra
            | O::Srl
            | O::Not
            | O::LogTwo => &[Int],
            O::StrConcat | O::ToLower | O::ToUpper | O::Match | O::Exists | O::Instances => &[String],
            O::Con | O::GetDagOp | O::GetDagOpName => &[Dag],
            O::Head | O::Tail | O::ListConcat | O::ListFlatten | O::ListRemove => &[List],
            O::Size | O::Empty => &[Container],
            O::Lt | O::Le | O::Gt | O::Ge => &[Key],
            O::Substr => &[String, Int],
            O::Find => &[String, String, Int],
            O::Interleave => &[StringsOrInts, String],
            O::ListSplat => &[Anything, Int],
            O::Range => &[IntOrList, Int],
            O::If => &[Int, Anything],
            O::Dag => &[Anything, List, Strings],
            O::GetDagName => &[Dag, Int],
            O::GetDagArg | O::SetDagArg => &[Dag, Key, Anything],
            O::SetDagName => &[Dag, Key, String],
            O::SetDagOp => &[Dag, Record],
            O::SetDagOpName => &[Dag, String],
            O::Cast | O::Isa | O::Initialized | O::Repr | O::Subst | O::Eq | O::Ne | O::Cond => &[Anything],
            O::Foreach | O::Filter | O::Foldl => &[Anything],
        }
    }
}

impl Lowerer {
    pub(super) fn operator(
        &mut self,
        operator: Operator,
        ty: Option<&Type>,
        exprs: &[Expr],
        span: Span,
    ) -> Typed {
        if let Some(problem) = misuse(operator, ty.is_some(), exprs.len()) {
            return self.fail(Diagnostic::error(span, format!("`{operator}` takes {problem}")));
        }
        match (operator, exprs) {
            (Operator::Foldl, [start, list, total, item, body]) => {
                return self.loop_over(operator, list, item, Some((start, total)), body, span);
            }
            (Operator::Foreach | Operator::Filter, [item, list, body]) => {
                return self.loop_over(operator, list, item, None, body, span);
            }
            _ => {}
        }
        let (takes, mut operands) = (Takes::of(operator), SmallVec::<[Typed; 4]>::new());
        for (index, expr) in exprs.iter().enumerate() {
            let is_condition = operator == Operator::Cond && index % 2 == 0;
            let takes = if is_condition { Takes::Int } else { takes[index.min(takes.len() - 1)] };
            let operand = self.value(expr);
            operands.push(match self.unmet(takes, operand.ty) {
                Some(wanted) => self.mismatch(operand, OperandOf(operator), wanted),
                None => operand,
            });
        }
        if operator == Operator::Subst
            && let Some([from, _, within]) = self.as_variables(exprs, &operands)
        {
            // Given three variables, TableGen substitutes among the variables, not in their values.
            return Typed { span, ..operands[if from == within { 1 } else { 2 }] };
        }
        let argument = ty.map(|ty| self.ty(ty));
        let errors = self.ev.report.errors;
        let ty = self.result_type(operator, argument, &operands);
        if self.ev.report.errors > errors || (errors > 0 && argument == Some(Ty::Any)) {
            return self.typed(Val::Error, Ty::Any, span);
        }
        let base = self.ev.stack.len();
        self.ev.stack.extend(operands.iter().map(|operand| operand.val));
        let (op, argument) = (Op::Operator(operator), argument.unwrap_or(ty));
        let val = if let Some(val) = self.known_already(operator, argument, &operands) {
            self.ev.stack.truncate(base);
            val
        } else if self.must_wait(operator, argument, &operands) {
            self.outermost_read = 0;
            self.ev.node(op, argument, base, span)
        } else {
            self.ev.operation(op, argument, base, span)
        };
        self.typed(val, ty, span)
    }

    /// The names, if the operands are three fields, template arguments or loop variables.
    fn as_variables(&self, exprs: &[Expr], operands: &[Typed]) -> Option<[Sym; 3]> {
        let variable = |index: usize| {
            let ExprKind::Name(sym) = exprs[index].kind else { return None };
            let is_defvar = self.bindings.get(sym).is_some_and(|binding| binding.is_defvar);
            (operands[index].val.is_expr() && !is_defvar).then_some(sym)
        };
        Some([variable(0)?, variable(1)?, variable(2)?])
    }

    /// What was wanted, if `ty` is not it.
    fn unmet(&self, takes: Takes, ty: Ty) -> Option<&'static str> {
        let element =
            || self.ev.element_type(ty).map(|element| if element == Ty::Any { Ty::String } else { element });
        let (is_met, wanted) = match takes {
            Takes::Anything => return None,
            Takes::Int => (ty.is_number(), "a number"),
            Takes::String => (matches!(ty, Ty::String), "a string"),
            Takes::Dag => (matches!(ty, Ty::Dag), "a dag"),
            Takes::Record => (ty.is_record(), "a record"),
            Takes::List => (matches!(ty, Ty::List(_)), "a list"),
            Takes::Container => {
                (matches!(ty, Ty::List(_) | Ty::String | Ty::Dag), "a list, a string or a dag")
            }
            Takes::Key => (ty.is_number() || ty == Ty::String, "a number or a string"),
            Takes::Strings => (element() == Some(Ty::String), "a list of strings"),
            Takes::StringsOrInts => (
                element().is_some_and(|ty| ty == Ty::String || ty.is_number()),
                "a list of strings or numbers",
            ),
            Takes::IntOrList => (ty.is_number() || matches!(ty, Ty::List(_)), "a number or a list"),
        };
        if is_met || ty == Ty::Any { None } else { Some(wanted) }
    }

    fn result_type(&mut self, operator: Operator, argument: Option<Ty>, operands: &[Typed]) -> Ty {
        use Operator::*;
        let mut common = |operands: &mut dyn Iterator<Item = &Typed>| {
            let mut ty = Ty::Any;
            for &operand in operands {
                self.widen(&mut ty, operand, OperandOf(operator));
            }
            ty
        };
        match operator {
            StrConcat | Interleave | Substr | ToLower | ToUpper | Repr | GetDagName | GetDagOpName => {
                Ty::String
            }
            Con | Dag | SetDagArg | SetDagName | SetDagOp | SetDagOpName => Ty::Dag,
            If => common(&mut operands[1..].iter()),
            Cond => common(&mut operands.iter().skip(1).step_by(2)),
            ListConcat => common(&mut operands.iter()),
            Eq | Ne | Lt | Le | Gt | Ge => {
                if matches!(common(&mut operands.iter()), Ty::List(_) | Ty::Dag) {
                    self.mismatch(operands[0], OperandOf(operator), "a number, a string or a record");
                }
                Ty::Bit
            }
            ListRemove => {
                common(&mut operands.iter());
                operands[0].ty
            }
            Match => Ty::Bit,
            Cast | GetDagArg | GetDagOp => argument.unwrap_or(self.ev.shape(ShapeId::default()).ty),
            Tail => operands[0].ty,
            Subst => operands[2].ty,
            Head => self.ev.element_type(operands[0].ty).unwrap_or(Ty::Any),
            ListFlatten => match self.ev.element_type(operands[0].ty) {
                Some(inner @ Ty::List(_)) => inner,
                _ => operands[0].ty,
            },
            ListSplat => self.list_type(operands[0].ty, operands[0].span),
            Range => self.ev.list_type(Ty::Int),
            Instances => self.ev.list_type(argument.unwrap_or(Ty::Any)),
            _ => Ty::Int,
        }
    }

    /// The result, where not all operands need be known for it.
    fn known_already(&self, operator: Operator, argument: Ty, operands: &[Typed]) -> Option<Val> {
        match (operator, operands) {
            (Operator::If, [condition, then, otherwise]) => {
                Some(if self.ev.out.heap.as_int(condition.val)? != 0 { then.val } else { otherwise.val })
            }
            (Operator::Isa, [value]) if value.ty != Ty::Any && value.val != Val::Unset => {
                (self.ev.fit(value.ty, argument) != Fit::No).then_some(Val::Int(1))
            }
            _ => None,
        }
    }

    /// Whether the result depends on records that may yet be defined.
    fn must_wait(&self, operator: Operator, argument: Ty, operands: &[Typed]) -> bool {
        match (operator, operands) {
            (Operator::Instances, _) => self.body.is_some(),
            (Operator::Cast | Operator::Exists, &[Typed { val, ty: Ty::String, .. }])
                if argument.is_record() =>
            {
                !matches!(val, Val::Str(name) if self.ev.record_named(name).is_some())
            }
            _ => false,
        }
    }

    /// `!foreach`, `!filter`, and with a start and a name for the running total `!foldl`.
    fn loop_over(
        &mut self,
        operator: Operator,
        sequence: &Expr,
        item: &Expr,
        fold: Option<(&Expr, &Expr)>,
        body: &Expr,
        span: Span,
    ) -> Typed {
        let start = fold.map(|(start, _)| self.value(start));
        let sequence = self.value(sequence);
        let is_dag = operator == Operator::Foreach && sequence.ty == Ty::Dag;
        let element = if is_dag { Ty::Dag } else { self.element_type(sequence, OperandOf(operator)) };

        let (depth, outer_read) = (self.loop_depth, std::mem::replace(&mut self.outermost_read, u32::MAX));
        let body = self.scoped(|this| {
            this.bind_loop_variable(item, element);
            if let Some(((_, total), start)) = fold.zip(start) {
                this.bind_loop_variable(total, start.ty);
            }
            this.value(body)
        });
        let is_closed = self.outermost_read > depth;
        (self.loop_depth, self.outermost_read) = (depth, self.outermost_read.min(outer_read));

        let (body, ty) = match start {
            Some(start) if start.ty.is_number() => {
                (self.expect(body, Ty::Int, OperandOf(operator)), Ty::Number)
            }
            Some(Typed { mut ty, .. }) => (self.widen(&mut ty, body, OperandOf(operator)), ty),
            None if is_dag => (body.val, Ty::Dag),
            None if operator == Operator::Filter => {
                (self.expect(body, Ty::Int, OperandOf(operator)), sequence.ty)
            }
            None => (body.val, self.list_type(body.ty, span)),
        };
        let base = self.ev.stack.len();
        self.ev.stack.extend([sequence.val, body].into_iter().chain(start.map(|start| start.val)));
        let mut val = self.ev.node(Op::Loop(operator, depth), ty, base, span);
        if is_closed && !sequence.val.is_expr() && !start.is_some_and(|start| start.val.is_expr()) {
            val = self.ev.fold(val);
        }
        self.typed(val, ty, span)
    }

    fn bind_loop_variable(&mut self, name: &Expr, ty: Ty) {
        let val = self.ev.leaf(Op::LoopVar(self.loop_depth), name.span);
        self.loop_depth += 1;
        let level = self.loop_depth;
        match name.kind {
            ExprKind::Name(sym) => self.bind(Name { sym, span: name.span }, val, ty, |binding| {
                (binding.level, binding.hides_fields) = (level, true);
            }),
            _ => {
                self.ev.fail(name.span, "expected the name of a variable");
            }
        }
    }
}

/// What `operator` takes, if it is not given that.
fn misuse(operator: Operator, has_type: bool, count: usize) -> Option<String> {
    let (least, most, type_argument) = operator.signature();
    Some(match type_argument {
        TypeArgument::No if has_type => "no type".into(),
        TypeArgument::Required if !has_type => format!("a type, as in `{operator}<string>(...)`"),
        _ if least <= count && count <= most => return None,
        _ if least == most => format!("{}, not {count}", plural(least, "operand")),
        _ if count < least => format!("at least {}, not {count}", plural(least, "operand")),
        _ => format!("at most {}, not {count}", plural(most, "operand")),
    })
}
