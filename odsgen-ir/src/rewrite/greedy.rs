//! The greedy driver: a worklist of ops, fed by the context's journal of changes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::constants::Constants;
use super::{Pattern, Patterns};
use crate::ir::Changes;
use crate::{Block, Builder, Context, Diagnostic, Op, OpName, Region, Result};

pub(super) fn run(patterns: &Patterns, root: Op, ctx: &mut Context) -> Result<()> {
    let limit = patterns.limit.unwrap_or_else(|| 10_000 + 32 * root.walk(ctx).count());
    let (by_name, worklist, changes, constants) = Default::default();
    let mut driver = Driver { patterns, root, by_name, worklist, changes, constants, rewrites: 0, limit };
    ctx.journaled(|ctx| {
        // A pattern may look further than the worklist reaches, so only a round without a rewrite is the last.
        loop {
            let before = driver.rewrites;
            driver.round(ctx)?;
            if driver.rewrites == before {
                return Ok(());
            }
        }
    })
}

struct Driver<'a, 'p> {
    patterns: &'a Patterns<'p>,
    root: Op,
    by_name: FxHashMap<OpName, Vec<&'a Pattern<'p>>>,
    worklist: Worklist,
    changes: Changes,
    constants: Constants,
    rewrites: usize,
    limit: usize,
}

impl Driver<'_, '_> {
    fn round(&mut self, ctx: &mut Context) -> Result<()> {
        let ops = self.root.post_order(ctx);
        erase_unreachable_blocks(&ops, ctx);
        ops.iter().rev().for_each(|&op| self.worklist.push(op));
        while let Some(op) = self.worklist.pop() {
            if op.is_erased(ctx) || !self.is_in_scope(op, ctx) {
                continue;
            }
            let (name, loc) = (op.kind(ctx), op.loc(ctx));
            let Some(cause) = self.visit(op, ctx) else { continue };
            self.rewrites += 1;
            if self.rewrites > self.limit {
                let message = format!("rewriting has not come to an end after {} steps", self.limit);
                let last = format!("the last step was {cause}, on `{}`", name.as_str(ctx));
                return Err(Diagnostic::error(ctx, loc, message)
                    .note(last)
                    .note("patterns may undo each other, or report a change that they did not make"));
            }
            self.follow_changes(op, ctx);
        }
        Ok(())
    }

    /// Ops that a rewrite has cut off from the entry of their region wait for the next round to erase them.
    fn is_in_scope(&self, op: Op, ctx: &Context) -> bool {
        let is_entered = |block: Block| block.is_entry(ctx) || block.branches(ctx).next().is_some();
        op != self.root && op.parent_block(ctx).is_some_and(is_entered) && self.root.is_ancestor_of(ctx, op)
    }

    /// Rewrites an op once, if anything applies, and says what did.
    fn visit(&mut self, op: Op, ctx: &mut Context) -> Option<Cause> {
        if op.is_trivially_dead(ctx) {
            op.erase(ctx);
            return Some(Cause::Cleanup);
        }
        if self.constants.merge(op, self.root, ctx) {
            return Some(Cause::Cleanup);
        }
        if Builder::before(ctx, op).fold_once(op).is_some() {
            return Some(Cause::Fold);
        }
        let patterns = self.by_name.entry(op.kind(ctx)).or_insert_with(|| self.patterns.for_op(op, ctx));
        let applied = patterns.iter().find(|it| (it.rewrite)(op, &mut Builder::before(ctx, op)).is_some());
        applied.map(|pattern| Cause::Pattern(pattern.name))
    }

    /// Queues the ops that a rewrite of `op` may have given something to do.
    fn follow_changes(&mut self, op: Op, ctx: &mut Context) {
        ctx.take_changes(&mut self.changes);
        let worklist = &mut self.worklist;
        for value in self.changes.released.iter().filter(|value| !value.is_erased(ctx)) {
            match value.defining_op(ctx) {
                Some(definition) => worklist.push(definition),
                None => worklist.postpone(value.parent_block(ctx).and_then(|block| block.parent_op(ctx))),
            }
            if value.has_one_use(ctx) {
                value.users(ctx).for_each(|user| worklist.push(user));
            }
        }
        for &changed in self.changes.changed.iter().chain([&op]).filter(|it| !it.is_erased(ctx)) {
            // The users of an op that is still waiting have their own turn after it.
            if !worklist.contains(changed) {
                let users = changed.results(ctx).iter().flat_map(|result| result.users(ctx));
                users.for_each(|user| worklist.postpone(Some(user)));
                worklist.push(changed);
            }
            worklist.postpone(changed.parent_op(ctx));
        }
        self.changes.made().rev().for_each(|made| worklist.push(made));
    }
}

enum Cause {
    Cleanup,
    Fold,
    Pattern(&'static str),
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Cleanup => f.write_str("the removal of a needless op"),
            Self::Fold => f.write_str("a fold"),
            Self::Pattern(name) => write!(f, "the pattern `{name}`"),
        }
    }
}

/// A stack that holds each op once, and ops that wait until it is empty, since they may be costly to look at.
#[derive(Default)]
struct Worklist {
    stack: Vec<Op>,
    postponed: Vec<Op>,
    is_queued: Vec<bool>,
}

impl Worklist {
    fn contains(&self, op: Op) -> bool {
        self.is_queued.get(op.index()) == Some(&true)
    }

    /// Whether the op was not queued yet.
    fn mark(&mut self, op: Op) -> bool {
        if op.index() >= self.is_queued.len() {
            self.is_queued.resize(op.index() + 1, false);
        }
        !std::mem::replace(&mut self.is_queued[op.index()], true)
    }

    fn push(&mut self, op: Op) {
        if self.mark(op) {
            self.stack.push(op);
        }
    }

    fn postpone(&mut self, op: Option<Op>) {
        if let Some(op) = op.filter(|&op| self.mark(op)) {
            self.postponed.push(op);
        }
    }

    fn pop(&mut self) -> Option<Op> {
        if self.stack.is_empty() {
            self.stack.extend(self.postponed.drain(..).rev());
        }
        self.stack.pop().inspect(|op| self.is_queued[op.index()] = false)
    }
}

/// `ops` has inner ops first, whose unreachable blocks may use the values of any outer block.
fn erase_unreachable_blocks(ops: &[Op], ctx: &mut Context) {
    for op in ops {
        for index in 0..op.regions(ctx).len() {
            let dead = unreachable_blocks(op.region(ctx, index), ctx);
            let inside: Vec<_> = dead.iter().flat_map(|block| block.walk(ctx)).collect();
            inside.into_iter().for_each(|op| op.drop_references(ctx));
            dead.into_iter().for_each(|block| block.erase(ctx));
        }
    }
}

fn unreachable_blocks(region: Region, ctx: &Context) -> Vec<Block> {
    let mut pending = Vec::from_iter(region.entry(ctx).filter(|_| !region.has_one_block(ctx)));
    if pending.is_empty() {
        return pending;
    }
    let mut reached = FxHashSet::from_iter(pending.clone());
    while let Some(block) = pending.pop() {
        pending.extend(block.successors(ctx).iter().filter(|&&next| reached.insert(next)));
    }
    region.blocks(ctx).filter(|block| !reached.contains(block)).collect()
}
