//! `scf.for` and `scf.while`.

use odsgen_ir::prelude::*;

use super::trips::{Trips, trips};
use crate::arith::CmpIOp;
use crate::arith::fold::{int_constant, is_int};
use crate::cf::canonical::assume;
use crate::fixed_values::must_stay;
use crate::scf::*;

impl Canonicalize for ForOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        (!must_stay(rw, *self)).then_some(())?;
        let bounds = [self.lower_bound(rw), self.upper_bound(rw), self.step(rw)];
        let known = match trips(rw, bounds.map(Mixed::from), self.unsigned_cmp(rw)) {
            Some(Trips::Zero) => rw.skip_loop(self),
            Some(Trips::One) => {
                let arguments = [&bounds[..1], self.init_args(rw)].concat();
                rw.replace_op_with_region(self, self.region(rw), &arguments)
            }
            Some(Trips::Several) => rw.forward_last_yields(self),
            None => None,
        };
        known.or_else(|| rw.simplify_passed_values(self))
    }
}

impl Canonicalize for WhileOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (before, after) = (self.before(rw).entry(rw)?, self.after(rw).entry(rw)?);
        let end = before.last_op(rw)?.cast::<ConditionOp>(rw)?;
        let condition = end.condition(rw);
        if is_int(rw, condition, 0) && !self.parent_region(rw)?.is_graph(rw) {
            let inits = self.inits(rw).to_vec();
            let passed = rw.inline_body(before, &inits);
            rw.replace_op(self, &passed[1..]);
            return Some(());
        }
        let passed: Vec<_> = end.args(rw).iter().copied().zip(after.arguments(rw).to_vec()).collect();
        let known = |(value, argument)| {
            if value == condition {
                assume(rw, argument, true, after)
            } else {
                repeat_test(rw, condition, value, argument)
            }
        };
        passed.into_iter().find_map(known).or_else(|| rw.simplify_passed_values(self))
    }
}

/// Decides a comparison in the body that repeats the loop's condition, or its opposite. `value` is passed to `argument`.
fn repeat_test(rw: &mut Rewriter, condition: Value, value: Value, argument: Value) -> Option<()> {
    let test = condition.defined_by::<CmpIOp>(rw)?;
    let operands = [test.lhs(rw), test.rhs(rw)].map(|it| if it == value { argument } else { it });
    let (repeat, truth) = argument.users(rw).find_map(|user| {
        let repeat = user.cast::<CmpIOp>(rw).filter(|it| it.operands(rw) == operands)?;
        let (asked, known) = (repeat.predicate(rw), test.predicate(rw));
        (asked == known || asked == known.inverted()).then_some((repeat, asked == known))
    })?;
    let constant = int_constant(rw, Type::I1, truth.into());
    rw.replace_op(repeat, &[constant]);
    Some(())
}
