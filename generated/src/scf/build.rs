//! Builders that fill regions through closures. A closure gives the values to pass on, in an array or a `Vec`,
//! and the builder adds the terminator.

use odsgen_ir::TypeList;

use super::*;

fn types_of(ctx: &Context, values: &[Value]) -> TypeList {
    values.iter().map(|value| value.ty(ctx)).collect()
}

/// Fills a region that ends in `scf.yield`.
fn fill_yielding<Y: AsRef<[Value]>>(
    b: &mut Builder,
    region: Region,
    arguments: &[Type],
    body: impl FnOnce(&mut Builder, &[Value]) -> Y,
) -> YieldOp {
    b.fill_region(region, arguments, |b, arguments| {
        let yielded = body(b, arguments);
        b.create(YieldOp::build(yielded.as_ref()))
    })
}

/// Makes an `scf.for`. `body` gets the counter and the carried values, and gives those of the next iteration.
pub fn for_loop<Y: AsRef<[Value]>>(
    b: &mut Builder,
    lower: Value,
    upper: Value,
    step: Value,
    inits: &[Value],
    body: impl FnOnce(&mut Builder, Value, &[Value]) -> Y,
) -> ForOp {
    let mut types = types_of(b, inits);
    let op = b.create(ForOp::build(&types, lower, upper, step, inits));
    types.insert(0, lower.ty(b));
    fill_yielding(b, op.region(b), &types, |b, arguments| body(b, arguments[0], &arguments[1..]));
    op
}

/// Makes an `scf.for` for each `[lower, upper, step]`, the first outermost, and gives the final carried values.
/// `body` gets all the counters and the carried values. With no bounds, it is run in place.
pub fn for_nest<Y: AsRef<[Value]>>(
    b: &mut Builder,
    bounds: &[[Value; 3]],
    inits: &[Value],
    body: impl FnOnce(&mut Builder, &[Value], &[Value]) -> Y,
) -> Vec<Value> {
    nest_within(b, Vec::new(), bounds, inits, body)
}

fn nest_within<Y: AsRef<[Value]>>(
    b: &mut Builder,
    mut counters: Vec<Value>,
    bounds: &[[Value; 3]],
    inits: &[Value],
    body: impl FnOnce(&mut Builder, &[Value], &[Value]) -> Y,
) -> Vec<Value> {
    let Some((&[lower, upper, step], inner)) = bounds.split_first() else {
        return body(b, &counters, inits).as_ref().to_vec();
    };
    let outer = for_loop(b, lower, upper, step, inits, |b, counter, carried| {
        counters.push(counter);
        nest_within(b, counters, inner, carried, body)
    });
    outer.results(b).to_vec()
}

/// Makes an `scf.if` with no results and no `else`.
pub fn if_then(b: &mut Builder, condition: Value, then: impl FnOnce(&mut Builder)) -> IfOp {
    let op = b.create(IfOp::build(&[], condition));
    b.fill_region(op.then_region(b), &[], |b, _| then(b));
    op
}

/// Makes an `scf.if`, whose results are the values that the chosen closure gives.
pub fn if_else<T: AsRef<[Value]>, E: AsRef<[Value]>>(
    b: &mut Builder,
    condition: Value,
    then: impl FnOnce(&mut Builder) -> T,
    otherwise: impl FnOnce(&mut Builder) -> E,
) -> IfOp {
    let op = b.create(IfOp::build(&[], condition));
    let end = fill_yielding(b, op.then_region(b), &[], |b, _| then(b));
    fill_yielding(b, op.else_region(b), &[], |b, _| otherwise(b));
    let types = types_of(b, end.results(b));
    op.set_result_types(b, &types);
    op
}

/// Makes an `scf.while`. `before` gives whether to go on, with the values for `after` or for the results.
/// `after` gives the next values for `before`.
pub fn while_loop<F: AsRef<[Value]>, Y: AsRef<[Value]>>(
    b: &mut Builder,
    inits: &[Value],
    before: impl FnOnce(&mut Builder, &[Value]) -> (Value, F),
    after: impl FnOnce(&mut Builder, &[Value]) -> Y,
) -> WhileOp {
    let op = b.create(WhileOp::build(&[], inits));
    let types = b.fill_region(op.before(b), &types_of(b, inits), |b, arguments| {
        let (condition, forwarded) = before(b, arguments);
        b.create(ConditionOp::build(condition, forwarded.as_ref()));
        types_of(b, forwarded.as_ref())
    });
    fill_yielding(b, op.after(b), &types, after);
    op.set_result_types(b, &types);
    op
}

/// Makes an `scf.parallel` with a loop for each `[lower, upper, step]`. `body` gets the counters.
pub fn parallel(
    b: &mut Builder,
    bounds: &[[Value; 3]],
    body: impl FnOnce(&mut Builder, &[Value]),
) -> ParallelOp {
    let body = |b: &mut Builder, counters: &[Value]| {
        body(b, counters);
        []
    };
    parallel_reduce(b, bounds, &[], body, |_, _, lhs, _| lhs)
}

/// Like [`parallel`], with a result for each of `inits`. `body` gives an iteration's share of each, and
/// `combine` gets the position of a result and two of its shares.
pub fn parallel_reduce<Y: AsRef<[Value]>>(
    b: &mut Builder,
    bounds: &[[Value; 3]],
    inits: &[Value],
    body: impl FnOnce(&mut Builder, &[Value]) -> Y,
    mut combine: impl FnMut(&mut Builder, usize, Value, Value) -> Value,
) -> ParallelOp {
    let [lower, upper, step] = [0, 1, 2].map(|part| bounds.iter().map(|it| it[part]).collect::<Vec<_>>());
    let op = b.create(ParallelOp::build(&types_of(b, inits), &lower, &upper, &step, inits));
    b.fill_region(op.region(b), &vec![Type::INDEX; bounds.len()], |b, counters| {
        let shares = body(b, counters);
        let shares = shares.as_ref();
        let reduce = b.create(ReduceOp::build(shares, shares.len()));
        for (index, share) in shares.iter().enumerate() {
            b.fill_region(reduce.reductions(b)[index], &[share.ty(b); 2], |b, pair| {
                let combined = combine(b, index, pair[0], pair[1]);
                b.create(ReduceReturnOp::build(combined));
            });
        }
    });
    op
}
