//! An affine op takes some values as fixed because of the op that defines them. Another way to compute the same
//! number need not pass for fixed, so rewrites of any dialect leave those ops alone.

use std::collections::HashSet;

use odsgen_ir::prelude::*;

/// The search gives up after this many users, and assumes the worst.
const MAX_USERS: usize = 256;

/// Ops that MLIR calls pure, although they trap on a divisor of zero.
const DIVISIONS: [&str; 7] = [
    "affine.apply",
    "affine.delinearize_index",
    "affine.max",
    "affine.min",
    "arith.floordivsi",
    "arith.remsi",
    "arith.remui",
];

/// Whether the results of an op pass for symbols if its operands do.
pub fn keeps_fixed(ctx: &Context, op: Op) -> bool {
    op.is_pure(ctx) || op.walk(ctx).all(|it| it.is_pure_given(ctx, true) || DIVISIONS.contains(&it.name(ctx)))
}

/// Whether an affine loop, condition or access may count on a result of this op being a symbol.
pub fn is_relied_on(ctx: &Context, op: Op) -> bool {
    let is_index = |value: &&Value| value.ty(ctx) == Type::INDEX;
    let users_of = |op: Op| op.results(ctx).iter().filter(is_index).flat_map(|result| result.users(ctx));
    // Whatever stands at the top of a scope is a symbol.
    if op.parent_op(ctx).is_none_or(|parent| parent.has_flag(ctx, Flags::AFFINE_SCOPE)) {
        return false;
    }
    let (mut pending, mut seen) = (vec![op], HashSet::new());
    while let Some(op) = pending.pop() {
        for user in users_of(op).filter(|&user| seen.insert(user)).take(MAX_USERS) {
            // The affine dialect need not be compiled in, so it is known by name.
            let takes_any_index = user.regions(ctx).is_empty() && keeps_fixed(ctx, user);
            if user.dialect(ctx) == "affine" && !takes_any_index {
                return true;
            }
            pending.push(user);
        }
        if seen.len() >= MAX_USERS {
            return true;
        }
    }
    false
}

/// The same for an op with regions, whose results only pass for symbols if it is pure.
#[cfg(any(feature = "affine", feature = "scf"))]
pub fn must_stay(ctx: &Context, op: Op) -> bool {
    op.operand_types(ctx).all(|ty| ty == Type::INDEX) && is_relied_on(ctx, op) && keeps_fixed(ctx, op)
}
