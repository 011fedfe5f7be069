//! Comparing and choosing.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use odsgen_ir::prelude::*;
use rustc_apfloat::Float as _;

use super::float::widened;
use super::floats::is_poison;
use super::{Bits, evaluate, folders, int_if, int_like, is_int, operands_of, value_if};
use crate::arith::*;

impl CmpIPredicate {
    /// The predicate that holds exactly when this one does not.
    pub fn inverted(self) -> Self {
        self.with_outcomes(|order| !self.holds(order))
    }

    /// The predicate that says the same of swapped operands.
    pub fn swapped(self) -> Self {
        self.with_outcomes(|order| self.holds(order.reverse()))
    }

    fn with_outcomes(self, holds: impl Fn(Ordering) -> bool) -> Self {
        let signed_or = |signed, unsigned| if self.is_signed() { signed } else { unsigned };
        match [Less, Equal, Greater].map(holds) {
            [false, _, false] => Self::Eq,
            [true, _, true] => Self::Ne,
            [true, false, _] => signed_or(Self::Slt, Self::Ult),
            [true, true, _] => signed_or(Self::Sle, Self::Ule),
            [_, false, true] => signed_or(Self::Sgt, Self::Ugt),
            [_, true, true] => signed_or(Self::Sge, Self::Uge),
        }
    }

    fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }
}

impl CmpFPredicate {
    /// `order` is `None` if an operand is a NaN.
    fn holds(self, order: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        let Some(order) = order else {
            return matches!(self, UEQ | UGT | UGE | ULT | ULE | UNE | UNO | AlwaysTrue);
        };
        match self {
            AlwaysFalse | UNO => false,
            AlwaysTrue | ORD => true,
            OEQ | UEQ => order.is_eq(),
            ONE | UNE => order.is_ne(),
            OLT | ULT => order.is_lt(),
            OLE | ULE => order.is_le(),
            OGT | UGT => order.is_gt(),
            OGE | UGE => order.is_ge(),
        }
    }
}

fn compare_ints(ctx: &Context, op: CmpIOp) -> Option<Folded> {
    let (predicate, lhs, rhs) = (op.predicate(ctx), op.lhs(ctx), op.rhs(ctx));
    if lhs.constant(ctx).is_some() && rhs.constant(ctx).is_none() {
        return Some(Folded::update(move |ctx| {
            op.set_operands(ctx, &[rhs, lhs]);
            op.set_predicate(ctx, predicate.swapped());
        }));
    }
    let computed = evaluate(ctx, *op, 0, |[a, b]| {
        let (a, b) = (Bits::of(ctx, a)?, Bits::of(ctx, b)?);
        let order = if predicate.is_signed() { a.signed.cmp(&b.signed) } else { a.unsigned.cmp(&b.unsigned) };
        Some(Attr::bool(predicate.holds(order)))
    });
    let folded = computed.or_else(|| int_if(lhs == rhs, ctx, *op, predicate.holds(Equal).into()));
    folded.or_else(|| tested_bool(ctx, op)).map(Folded::from)
}

/// A test of whether an `i1`, widened or not, is set.
fn tested_bool(ctx: &Context, op: CmpIOp) -> Option<FoldResult> {
    let lhs = op.lhs(ctx);
    let is_bool = |value: Value| value.ty(ctx) == op.result(ctx).ty(ctx);
    match op.predicate(ctx) {
        CmpIPredicate::Eq => value_if(is_bool(lhs) && is_int(ctx, op.rhs(ctx), 1), lhs),
        CmpIPredicate::Ne if is_int(ctx, op.rhs(ctx), 0) => {
            let widened = operands_of::<ExtSIOp, 1>(ctx, lhs).or_else(|| operands_of::<ExtUIOp, 1>(ctx, lhs));
            let [tested] = widened.unwrap_or([lhs]);
            value_if(is_bool(tested), tested)
        }
        _ => None,
    }
}

fn compare_floats(ctx: &Context, op: CmpFOp) -> Option<FoldResult> {
    let (predicate, flags) = (op.predicate(ctx), op.fastmath(ctx));
    let computed = evaluate(ctx, *op, 0, |[a, b]| {
        let (a, b) = (a.as_float(ctx)?, b.as_float(ctx)?);
        (!is_poison(flags, &[a, b])).then(|| Attr::bool(predicate.holds(widened(a).partial_cmp(&widened(b)))))
    });
    computed.or_else(|| {
        let mut known = op.operands(ctx).iter().filter_map(|it| it.constant_scalar(ctx)?.as_float(ctx));
        known.find(|&it| widened(it).is_nan() && !is_poison(flags, &[it]))?;
        int_like(ctx, op.result(ctx), predicate.holds(None).into())
    })
}

fn select(ctx: &Context, op: SelectOp) -> Option<FoldResult> {
    let (condition, yes, no) = (op.condition(ctx), op.true_value(ctx), op.false_value(ctx));
    let of_equality = || {
        let comparison = condition.defined_by::<CmpIOp>(ctx)?;
        let compares_both = comparison.operands(ctx) == [yes, no] || comparison.operands(ctx) == [no, yes];
        match comparison.predicate(ctx) {
            CmpIPredicate::Eq => value_if(compares_both, no),
            CmpIPredicate::Ne => value_if(compares_both, yes),
            _ => None,
        }
    };
    let is_condition = yes.ty(ctx) == condition.ty(ctx) && is_int(ctx, yes, 1) && is_int(ctx, no, 0);
    value_if(yes == no || is_int(ctx, condition, 1), yes)
        .or(value_if(is_int(ctx, condition, 0), no))
        .or(value_if(is_condition, condition))
        .or_else(of_equality)
        .or_else(|| {
            evaluate(ctx, *op, 0, |[condition, yes, no]| Some(if condition.as_bool(ctx)? { yes } else { no }))
        })
}

folders! {
    CmpIOp => |op, ctx| compare_ints(ctx, op);
    CmpFOp => |op, ctx| compare_floats(ctx, op);
    SelectOp => |op, ctx| select(ctx, op);
}
