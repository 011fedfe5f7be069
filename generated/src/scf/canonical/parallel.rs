//! `scf.parallel` and `scf.forall`.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::trips::{Trips, trips};
use crate::arith::fold::int_constant;
use crate::scf::*;

/// The lower bound, upper bound and step of each loop of a nest.
type Nest = Vec<[Mixed; 3]>;

fn nest_of(ctx: &Context, op: impl LoopLike) -> Option<Nest> {
    let (lower, upper, steps) = (op.loop_lower_bounds(ctx)?, op.loop_upper_bounds(ctx)?, op.loop_steps(ctx)?);
    Some(lower.into_iter().zip(upper).zip(steps).map(|((lower, upper), step)| [lower, upper, step]).collect())
}

/// The lower bounds, upper bounds and steps, as an op stores them.
fn lists_of(nest: &Nest) -> [(Vec<i64>, Vec<Value>); 3] {
    [0, 1, 2].map(|part| Mixed::split(&nest.iter().map(|it| it[part]).collect::<Vec<_>>()))
}

fn is_never_entered(ctx: &Context, nest: &Nest) -> bool {
    nest.iter().any(|&bounds| trips(ctx, bounds, false) == Some(Trips::Zero))
}

/// Takes the loops of one trip out of a nest and their counters out of its body, and says whether there were any.
fn drop_single_trips(rw: &mut Rewriter, nest: &mut Nest, body: Block) -> bool {
    let count = nest.len();
    for at in (0..count).rev() {
        if trips(rw, nest[at], false) == Some(Trips::One) {
            let start = match nest.remove(at)[0] {
                Mixed::Static(start) => int_constant(rw, Type::INDEX, start),
                Mixed::Dynamic(start) => start,
            };
            body.argument(rw, at).replace_all_uses_with(rw, start);
            body.erase_argument(rw, at);
        }
    }
    nest.len() < count
}

impl Canonicalize for ParallelOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (mut nest, body) = (nest_of(rw, self)?, self.region(rw).entry(rw)?);
        let mut values = self.init_vals(rw).to_vec();
        let is_own = |it: &Value| it.defining_op(rw) == Some(*self);
        (!values.iter().chain(self.region(rw).yielded(rw)).any(is_own)).then_some(())?;
        if is_never_entered(rw, &nest) {
            rw.replace_op(self, &values);
            return Some(());
        }
        if !drop_single_trips(rw, &mut nest, body) {
            nest.extend(absorb_inner(rw, self, body)?);
        }
        if nest.is_empty() {
            let reduce = body.last_op(rw)?;
            rw.inline_block(body, &[]);
            for (index, value) in values.iter_mut().enumerate() {
                let (combiner, share) = (reduce.region(rw, index).entry(rw)?, reduce.operand(rw, index));
                *value = rw.inline_body(combiner, &[*value, share])[0];
            }
            rw.erase_op(reduce);
            rw.replace_op(self, &values);
            return Some(());
        }
        let [lower, upper, steps] = lists_of(&nest);
        self.set_lower_bound(rw, &lower.1);
        self.set_upper_bound(rw, &upper.1);
        self.set_step(rw, &steps.1);
        Some(())
    }
}

/// Takes over the counters and the body of a nest that is all that `body` holds, and gives its loops.
fn absorb_inner(rw: &mut Rewriter, op: ParallelOp, body: Block) -> Option<Nest> {
    let inner = body.first_op(rw)?.cast::<ParallelOp>(rw).filter(|_| body.ops(rw).nth(2).is_none())?;
    let is_rectangular = inner.operands(rw).iter().all(|it| it.parent_block(rw) != Some(body));
    (is_rectangular && op.results(rw).is_empty() && inner.results(rw).is_empty()).then_some(())?;
    let (nest, loc) = (nest_of(rw, inner)?, inner.loc(rw));
    let counters: Vec<_> = nest.iter().map(|_| body.add_argument(rw, Type::INDEX, loc)).collect();
    rw.replace_op_with_region(inner, inner.region(rw), &counters)?;
    Some(nest)
}

impl Canonicalize for ForallOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (old, body) = (nest_of(rw, self)?, self.region(rw).entry(rw)?);
        if is_never_entered(rw, &old) {
            return rw.skip_loop(self);
        }
        let written_out = |entry| match entry {
            Mixed::Dynamic(value) => {
                value.constant_i64(rw).filter(|&it| it != DYNAMIC).map_or(entry, Mixed::Static)
            }
            Mixed::Static(_) => entry,
        };
        let mut nest: Nest = old.iter().map(|bounds| bounds.map(written_out)).collect();
        // Each loop that is mapped to hardware keeps its place.
        if self.attr(rw, "mapping").and_then(|it| it.as_array(rw)).is_none_or(|it| it.is_empty()) {
            drop_single_trips(rw, &mut nest, body);
            if nest.is_empty() && run_once(rw, self, body).is_some() {
                return Some(());
            }
        }
        if nest == old {
            return drop_idle_output(rw, self, body);
        }
        let [lower, upper, steps] = lists_of(&nest);
        self.set_static_lower_bound(rw, &lower.0);
        self.set_dynamic_lower_bound(rw, &lower.1);
        self.set_static_upper_bound(rw, &upper.0);
        self.set_dynamic_upper_bound(rw, &upper.1);
        self.set_static_step(rw, &steps.0);
        self.set_dynamic_step(rw, &steps.1);
        Some(())
    }
}

/// The ops that write an iteration's part of the outputs.
fn writes_of(ctx: &Context, body: Block) -> Option<Vec<Op>> {
    Some(body.last_op(ctx)?.regions(ctx).first()?.ops(ctx).collect())
}

/// Inlines the body of a nest that has no loops left.
fn run_once(rw: &mut Rewriter, op: ForallOp, body: Block) -> Option<()> {
    let (writes, mut results) = (writes_of(rw, body)?, op.outputs(rw).to_vec());
    (!op.parent_region(rw)?.is_graph(rw)).then_some(())?;
    let output_of = |write: &Op| {
        (write.name(rw) == "tensor.parallel_insert_slice").then_some(())?;
        body.arguments(rw).iter().position(|&it| it == write.operand(rw, 1))
    };
    let outputs: Vec<_> = writes.iter().map(output_of).collect::<Option<_>>()?;
    // The tensor dialect need not be compiled in, so its ops are known by name. The two have the same parts.
    let insert = if writes.is_empty() { None } else { Some(rw.op_def("tensor.insert_slice")?) };
    let end = body.last_op(rw)?;
    rw.inline_block(body, &results);
    for (write, output) in writes.into_iter().zip(outputs) {
        let mut state = write.to_state(rw);
        state.name = OpState::of(insert?, state.loc).name;
        state.operands[1] = results[output];
        state.result_types.push(results[output].ty(rw));
        results[output] = rw.insert(state).result(rw, 0);
    }
    rw.erase_op(end);
    rw.replace_op(op, &results);
    Some(())
}

/// Drops a shared output that is never written, or whose result is unused.
fn drop_idle_output(rw: &mut Rewriter, op: ForallOp, body: Block) -> Option<()> {
    let writes = writes_of(rw, body)?.into_iter().map(|it| it.cast::<DynParallelCombining>(rw));
    let writes: Vec<_> = writes.collect::<Option<_>>()?;
    let (index, writes) = op.output_args(rw).iter().enumerate().find_map(|(index, argument)| {
        let own: Vec<_> = writes.iter().filter(|it| it.updated_destinations(rw).contains(argument)).collect();
        let result = op.results(rw)[index];
        let can_go = result.is_unused(rw) && own.iter().all(|it| it.updated_destinations(rw).len() == 1);
        ((own.is_empty() || can_go) && op.outputs(rw)[index] != result).then_some((index, own))
    })?;
    writes.into_iter().for_each(|&write| rw.erase_op(write));
    let (output, position) = (op.outputs(rw)[index], op.induction_vars(rw).len() + index);
    body.argument(rw, position).replace_all_uses_with(rw, output);
    op.results(rw)[index].replace_all_uses_with(rw, output);
    body.erase_argument(rw, position);
    op.outputs_mut(rw).remove(index);
    op.splice_results(rw, index..index + 1, &[]);
    Some(())
}
