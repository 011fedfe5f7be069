//! Index arithmetic may run early unless it divides by a value, which could be zero where the op is not reached.

use odsgen_ir::{AffineOp, DYNAMIC};

use super::*;

fn may_trap(expr: &AffineExpr) -> bool {
    let AffineExpr::Binary(binary) = expr else { return false };
    let divides = !matches!(binary.op, AffineOp::Add | AffineOp::Mul);
    divides && binary.rhs.as_constant().is_none_or(|divisor| divisor <= 0)
        || may_trap(&binary.lhs)
        || may_trap(&binary.rhs)
}

macro_rules! speculatable_map {
    ($($op:ty),*) => {$(
        impl Speculatable for $op {
            fn speculatability(self, ctx: &Context) -> Speculatability {
                if self.map(ctx).results.iter().any(may_trap) { Speculatability::No } else { Speculatability::Yes }
            }
        }
    )*};
}

speculatable_map!(AffineApplyOp, AffineMinOp, AffineMaxOp);

impl Speculatable for AffineDelinearizeIndexOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        // Nothing is divided by the outermost radix, which need not be given.
        let mut divisors =
            self.static_basis(ctx).iter().rev().take(self.multi_index(ctx).len().saturating_sub(1));
        if divisors.any(|&radix| radix == DYNAMIC) { Speculatability::No } else { Speculatability::Yes }
    }
}
