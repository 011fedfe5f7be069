//! The worklist behind [`Analysis::solve`]. It starts with nothing reached and no fact, and both only grow.

use std::collections::VecDeque;

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Solution};
use crate::analysis::CallGraph;

/// The most operands of an op that is cheap to visit.
const WIDE: usize = 16;

pub(super) fn solve<A: Analysis>(analysis: &mut A, root: Op, ctx: &mut Context) -> Solution<A::Fact> {
    let (facts, reached, queues, queued, returned) = Default::default();
    let (solution, graph) = (Solution { facts, reached }, CallGraph::new(root, ctx));
    let followed = root.walk(ctx).skip(1).filter(|&op| follows_regions(op, ctx)).collect();
    let mut solver = Solver { analysis, solution, graph, followed, queues, queued, returned };
    let inside: FxHashSet<Region> = root.walk(ctx).flat_map(|op| op.regions(ctx)).copied().collect();
    for &value in root.walk(ctx).skip(1).flat_map(|op| op.operands(ctx)) {
        if value.parent_region(ctx).is_none_or(|home| !inside.contains(&home)) {
            solver.give_up(ctx, &[value]);
        }
    }
    root.regions(ctx).iter().for_each(|&region| solver.enter(ctx, region, &[]));
    while let Some(op) = solver.queues.iter_mut().find_map(VecDeque::pop_front) {
        solver.queued.remove(&op);
        solver.visit(ctx, op);
    }
    solver.solution
}

/// The fact of a value, with the value's type.
type Typed<A> = (<A as Analysis>::Fact, Type);
type Facts<A> = Vec<Typed<A>>;

struct Solver<'a, A: Analysis> {
    analysis: &'a mut A,
    solution: Solution<A::Fact>,
    graph: CallGraph,
    /// The ops whose interfaces tell all of how control moves through their regions.
    followed: FxHashSet<Op>,
    /// The second is for wide ops. They wait until the first is empty, or they would be visited for each operand.
    queues: [VecDeque<Op>; 2],
    queued: FxHashSet<Op>,
    /// For each callable that is known to return, the facts of what it returns, or `None` if that is not known.
    returned: FxHashMap<Op, Option<Facts<A>>>,
}

/// The last ops of the blocks through which control leaves the regions of an op.
fn exits(op: Op, ctx: &Context) -> impl Iterator<Item = Option<Op>> {
    let blocks = op.regions(ctx).iter().flat_map(|region| region.blocks(ctx));
    blocks.filter(|block| block.successors(ctx).is_empty()).map(|block| block.last_op(ctx))
}

fn follows_regions(op: Op, ctx: &Context) -> bool {
    op.is::<DynRegionBranch>(ctx)
        && exits(op, ctx).all(|end| end.is_some_and(|end| end.is::<DynRegionTerminator>(ctx)))
}

impl<A: Analysis> Solver<'_, A> {
    fn push(&mut self, ctx: &Context, op: Op) {
        if op.parent_block(ctx).is_some_and(|block| self.solution.is_reachable(block))
            && self.queued.insert(op)
        {
            self.queues[usize::from(op.operands(ctx).len() > WIDE)].push_back(op);
        }
    }

    fn reach(&mut self, ctx: &Context, block: Block) {
        if self.solution.reached.insert(block) {
            block.ops(ctx).for_each(|op| self.push(ctx, op));
        }
    }

    /// Reaches a region. Of its arguments, all but `inputs` are unknown.
    fn enter(&mut self, ctx: &Context, region: Region, inputs: &[Value]) {
        if let Some(entry) = region.entry(ctx) {
            self.give_up_others(ctx, entry.arguments(ctx), inputs);
            self.reach(ctx, entry);
        }
    }

    fn learn(&mut self, ctx: &Context, value: Value, fact: A::Fact) {
        let (fact, changes) = match self.solution.facts.get(&value) {
            None => (fact, 0),
            Some(&(_, changes)) if changes > A::MAX_CHANGES => return,
            Some((old, changes)) => match self.analysis.join(ctx, old, &fact) {
                new if new == *old => return,
                _ if *changes == A::MAX_CHANGES => (self.analysis.unknown(ctx, value), changes + 1),
                new => (new, changes + 1),
            },
        };
        self.solution.facts.insert(value, (fact, changes));
        value.users(ctx).for_each(|user| self.push(ctx, user));
    }

    fn give_up(&mut self, ctx: &Context, values: &[Value]) {
        values.iter().for_each(|&value| self.learn(ctx, value, self.analysis.unknown(ctx, value)));
    }

    fn give_up_others(&mut self, ctx: &Context, values: &[Value], kept: &[Value]) {
        if values.len() != kept.len() {
            let kept: FxHashSet<_> = kept.iter().collect();
            values
                .iter()
                .filter(|value| !kept.contains(value))
                .for_each(|&value| self.give_up(ctx, &[value]));
        }
    }

    fn facts_of(&self, ctx: &Context, values: &[Value]) -> Facts<A> {
        let fact =
            |value| self.solution.fact(value).cloned().unwrap_or_else(|| self.analysis.unknown(ctx, value));
        values.iter().map(|&value| (fact(value), value.ty(ctx))).collect()
    }

    fn receive(&mut self, ctx: &Context, given: Facts<A>, taken: &[Value]) {
        if given.len() != taken.len() {
            return self.give_up(ctx, taken);
        }
        for ((fact, ty), &value) in given.into_iter().zip(taken) {
            let fact = if ty == value.ty(ctx) { fact } else { self.analysis.retyped(ctx, &fact, value) };
            self.learn(ctx, value, fact);
        }
    }

    fn pass(&mut self, ctx: &Context, given: &[Value], taken: &[Value]) {
        self.receive(ctx, self.facts_of(ctx, given), taken);
    }

    fn constant(&self, ctx: &Context, value: Value) -> Option<Attr> {
        self.analysis.constant(ctx, self.solution.fact(value)?)
    }

    fn visit(&mut self, ctx: &mut Context, op: Op) {
        if op.operands(ctx).iter().any(|&value| self.solution.fact(value).is_none()) {
            // In a graph, an op may wait for its own result.
            if op.parent_region(ctx).is_some_and(|region| region.is_graph(ctx)) {
                self.give_up(ctx, op.results(ctx));
            }
            return;
        }
        if self.followed.contains(&op) {
            self.follow_regions(ctx, op, BranchPoint::Entry);
            // Where a terminator leads may hang on the operands of its parent.
            exits(op, ctx).flatten().for_each(|end| self.push(ctx, end));
        } else {
            if !(op.is::<DynCallable>(ctx) && self.graph.knows_all_calls(ctx, op)) {
                op.regions(ctx).iter().for_each(|&region| self.enter(ctx, region, &[]));
            }
            if !self.follow_call(ctx, op) && !op.results(ctx).is_empty() {
                let operands: Vec<_> =
                    self.facts_of(ctx, op.operands(ctx)).into_iter().map(|it| it.0).collect();
                let mut facts = self.analysis.transfer(ctx, op, &operands).into_iter();
                for &result in op.results(ctx) {
                    self.learn(
                        ctx,
                        result,
                        facts.next().unwrap_or_else(|| self.analysis.unknown(ctx, result)),
                    );
                }
            }
        }
        if !op.successors(ctx).is_empty() {
            self.follow_branch(ctx, op);
        } else if let Some(parent) = op.parent_op(ctx).filter(|_| op.next_op(ctx).is_none()) {
            if self.followed.contains(&parent) {
                self.follow_regions(ctx, parent, BranchPoint::Terminator(op));
            } else if parent.cast::<DynCallable>(ctx).and_then(|it| it.callable_region(ctx))
                == op.parent_region(ctx)
            {
                self.follow_return(ctx, op, parent);
            }
        }
    }

    fn follow_branch(&mut self, ctx: &Context, op: Op) {
        let branch = op.cast::<DynBranchLike>(ctx);
        let constants: Vec<_> = op.operands(ctx).iter().map(|&value| self.constant(ctx, value)).collect();
        let decided = branch.and_then(|branch| branch.successor_for(ctx, &constants));
        let passed = branch.map(|branch| branch.all_successor_operands(ctx));
        let successors = op.successors(ctx).iter().enumerate();
        for (index, &block) in successors.filter(|(_, block)| decided.is_none_or(|only| only == **block)) {
            let arguments = block.arguments(ctx);
            let produced =
                branch.map_or(arguments.len(), |it| it.produced_operands(ctx, index).min(arguments.len()));
            self.give_up(ctx, &arguments[..produced]);
            if let Some(passed) = passed.as_ref().filter(|_| produced < arguments.len()) {
                self.pass(ctx, passed[index], &arguments[produced..]);
            }
            self.reach(ctx, block);
        }
    }

    fn follow_regions(&mut self, ctx: &mut Context, op: Op, from: BranchPoint) {
        let Some(branch) = op.cast::<DynRegionBranch>(ctx) else { return };
        let end =
            if let BranchPoint::Terminator(end) = from { end.cast::<DynRegionTerminator>(ctx) } else { None };
        let operands = op.operands(ctx).iter().chain(end.map_or(&[][..], |end| end.base().operands(ctx)));
        let constants: Vec<_> =
            operands.filter_map(|&value| Some((value, self.constant(ctx, value)?))).collect();
        let decided = ctx.assuming(constants, |ctx| branch.decided_successor(ctx, from));
        let ctx = &*ctx;
        branch.successor_regions(ctx, from, &mut |to, inputs| {
            if decided.is_some_and(|only| only != to) {
                return;
            }
            let given =
                end.map_or_else(|| branch.entry_operands(ctx, to), |end| end.forwarded_operands(ctx, to));
            self.pass(ctx, given, inputs);
            match to {
                Some(region) => self.enter(ctx, region, inputs),
                None => self.give_up_others(ctx, op.results(ctx), inputs),
            }
        });
    }

    /// Whether the op calls a body that is part of the analysis.
    fn follow_call(&mut self, ctx: &Context, op: Op) -> bool {
        let Some((callee, call)) = self.graph.callee(op).zip(op.cast::<DynCallLike>(ctx)) else {
            return false;
        };
        let body = callee.cast::<DynCallable>(ctx).and_then(|it| it.callable_region(ctx));
        let Some(entry) = body.and_then(|body| body.entry(ctx)) else { return false };
        self.pass(ctx, call.arg_operands(ctx), entry.arguments(ctx));
        self.reach(ctx, entry);
        match self.returned.get(&callee).cloned() {
            Some(Some(facts)) => self.receive(ctx, facts, op.results(ctx)),
            Some(None) => self.give_up(ctx, op.results(ctx)),
            // A block without ops is left with no terminator to tell of it.
            None if entry.is_empty(ctx) => self.give_up(ctx, op.results(ctx)),
            None => {}
        }
        true
    }

    fn follow_return(&mut self, ctx: &Context, op: Op, callable: Op) {
        let given = op
            .cast::<DynRegionTerminator>(ctx)
            .map(|it| self.facts_of(ctx, it.forwarded_operands(ctx, None)));
        let joined = match (self.returned.get(&callable), given) {
            (None, given) => given,
            (Some(Some(old)), Some(given)) if old.iter().map(|it| it.1).eq(given.iter().map(|it| it.1)) => {
                let join =
                    |(old, new): (&Typed<A>, Typed<A>)| (self.analysis.join(ctx, &old.0, &new.0), new.1);
                Some(old.iter().zip(given).map(join).collect())
            }
            _ => None,
        };
        if self.returned.get(&callable) != Some(&joined) {
            self.returned.insert(callable, joined);
            let calls: Vec<_> = self.graph.calls_of(callable).iter().map(|call| call.op).collect();
            calls.into_iter().for_each(|call| self.push(ctx, call));
        }
    }
}
