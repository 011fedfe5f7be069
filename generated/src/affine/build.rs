//! Builders that take [`IndexExpr`]s for indices and closures for bodies.

use super::compose::{Applied, Composer};
use super::*;

/// The map of some expressions. Their values are dimensions, unless they must be symbols or `as_symbols` is set.
fn map_of<E: Into<IndexExpr>>(
    b: &Builder,
    exprs: impl IntoIterator<Item = E>,
    as_symbols: bool,
) -> Result<Applied> {
    let fail = |message: String| Diagnostic::error(b, b.loc(), message);
    let mut composer = Composer::new(b, Scope::of(b, b.block()));
    let mut results = Vec::new();
    for expr in exprs.into_iter().map(E::into) {
        let (expr, operands) = expr.parts();
        if let Some(ty) = operands.iter().map(|value| value.ty(b)).find(|&ty| ty != Type::INDEX) {
            return Err(fail(format!("an affine expression takes `index` values, not `{}`", ty.display(b))));
        }
        let inputs: Vec<_> = operands.iter().map(|&value| composer.input(value, as_symbols)).collect();
        results.push(expr.substitute(&inputs, &[]));
    }
    let rule = "a divisor must be positive, and neither it nor both sides of a product may change with an affine loop";
    composer.finish(results).ok_or_else(|| fail(format!("this is not affine: {rule}")))
}

#[track_caller]
fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(made) => made,
        Err(error) => panic!("{error}"),
    }
}

/// The value of an expression: one composed `affine.apply`, or else a constant or a value that exists.
///
/// # Panics
/// Where [`try_apply`] fails. So do the other builders here.
#[track_caller]
pub fn apply(b: &mut Builder, expr: impl Into<IndexExpr>) -> Value {
    or_panic(try_apply(b, expr))
}

/// Like [`apply`], but fails if a value is not an `index`, or if the expression is not affine.
pub fn try_apply(b: &mut Builder, expr: impl Into<IndexExpr>) -> Result<Value> {
    let Applied { map, operands } = map_of(b, [expr], false)?;
    Ok(b.create_or_fold(AffineApplyOp::build(&map, &operands)))
}

/// The least of one or more expressions.
#[track_caller]
pub fn min(b: &mut Builder, exprs: impl IntoIterator<Item: Into<IndexExpr>>) -> Value {
    let Applied { map, operands } = or_panic(map_of(b, exprs, false));
    b.create_or_fold(AffineMinOp::build(&map, &operands))
}

/// The greatest of one or more expressions.
#[track_caller]
pub fn max(b: &mut Builder, exprs: impl IntoIterator<Item: Into<IndexExpr>>) -> Value {
    let Applied { map, operands } = or_panic(map_of(b, exprs, false));
    b.create_or_fold(AffineMaxOp::build(&map, &operands))
}

/// Reads the element of a memref at these subscripts.
#[track_caller]
pub fn load(b: &mut Builder, memref: Value, subscripts: impl IntoIterator<Item: Into<IndexExpr>>) -> Value {
    let Applied { map, operands } = or_panic(map_of(b, subscripts, false));
    b.create_or_fold(AffineLoadOp::build(memref.ty(b).element_type_or_self(b), memref, &operands, &map))
}

/// Writes the element of a memref at these subscripts.
#[track_caller]
pub fn store(
    b: &mut Builder,
    value: Value,
    memref: Value,
    subscripts: impl IntoIterator<Item: Into<IndexExpr>>,
) -> AffineStoreOp {
    let Applied { map, operands } = or_panic(map_of(b, subscripts, false));
    let op = b.create(AffineStoreOp::build(value, memref, &operands, &map));
    b.fold_op(op);
    op
}

/// Makes an `affine.for`. `body` gets the counter and the carried values, and gives those of the next iteration.
#[track_caller]
pub fn for_loop<Y: AsRef<[Value]>>(
    b: &mut Builder,
    lower: impl Into<IndexExpr>,
    upper: impl Into<IndexExpr>,
    step: i64,
    inits: &[Value],
    body: impl FnOnce(&mut Builder, Value, &[Value]) -> Y,
) -> AffineForOp {
    let (lower, upper) = (or_panic(map_of(b, [lower], true)), or_panic(map_of(b, [upper], true)));
    let mut types: Vec<_> = inits.iter().map(|init| init.ty(b)).collect();
    let draft =
        AffineForOp::build(&types, &lower.operands, &upper.operands, inits, &lower.map, &upper.map, step);
    let op = b.create(draft);
    types.insert(0, Type::INDEX);
    b.fill_region(op.region(b), &types, |b, arguments| {
        let yielded = body(b, arguments[0], &arguments[1..]);
        b.create(AffineYieldOp::build(yielded.as_ref()));
    });
    op
}
