//! The greedy driver: a worklist of ops, fed by the context's journal of changes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constants::Constants;
use super::cycles::{Generations, uses_ahead};
use super::fold::Step;
use super::nests::{Needed, Outwards};
use super::patterns::Candidate;
use super::worklist::Worklist;
use super::{Patterns, blocks};
use crate::ir::Changes;
use crate::{Block, Builder, Context, Diagnostic, Op, OpName, Result};

/// How the driver goes about its work.
#[derive(Clone, Copy, Debug)]
pub struct DriverOptions {
    /// How often it may go over all ops. It then stops, without an error. By default, until nothing changes.
    pub max_iterations: Option<usize>,
    /// How many rewrites end one such round early. By default, no number does.
    pub max_rewrites_per_iteration: Option<usize>,
    /// Whether it is an error to stop at `max_iterations`, which by default it is not.
    pub must_converge: bool,
    /// Whether it erases unreachable blocks and needless block arguments, as it does by default.
    pub simplify_regions: bool,
    /// Whether it starts with the first op, as it does by default, or with the last.
    pub top_down: bool,
}

impl Default for DriverOptions {
    fn default() -> Self {
        Self {
            max_iterations: None,
            max_rewrites_per_iteration: None,
            must_converge: false,
            simplify_regions: true,
            top_down: true,
        }
    }
}

pub(super) fn run(patterns: &Patterns, root: Op, ctx: &mut Context) -> Result<()> {
    if patterns.options.max_iterations.or(patterns.options.max_rewrites_per_iteration).is_none() {
        erase_dead(root, ctx);
    }
    let (size, is_cyclic) =
        root.walk(ctx).fold((0, false), |(size, is_cyclic), op| (size + 1, is_cyclic || uses_ahead(op, ctx)));
    let limit = patterns.limit.unwrap_or(10_000 + 32 * size);
    let (by_name, feeders, worklist, changes, constants, roots, needed) = Default::default();
    let generations = is_cyclic.then(Generations::default);
    let mut driver = Driver {
        patterns,
        root,
        by_name,
        feeders,
        worklist,
        changes,
        constants,
        roots,
        needed,
        generations,
        rewrites: 0,
        limit,
    };
    ctx.journaled(|ctx| {
        let mut rounds_left = patterns.options.max_iterations.unwrap_or(usize::MAX);
        // A pattern may look further than the worklist reaches, so only a round without a rewrite is the last.
        loop {
            let mut ops = root.post_order(ctx);
            let is_simpler = patterns.options.simplify_regions && blocks::simplify(&ops, ctx);
            if rounds_left == 0 {
                crate::ensure!(
                    !patterns.options.must_converge,
                    root.error(ctx, "was still changing in the last iteration")
                );
                return Ok(());
            }
            if is_simpler {
                ops.retain(|op| !op.is_erased(ctx));
                ctx.take_changes(&mut driver.changes);
            }
            if !is_cyclic && patterns.options.simplify_regions {
                driver.generations = None;
            }
            let before = driver.rewrites;
            ctx.with_fresh_notes(|ctx| driver.round(ops, ctx))?;
            if !is_simpler && driver.rewrites == before {
                return Ok(());
            }
            rounds_left -= 1;
        }
    })
}

/// Goes from users to what they use, so that no pattern is tried on an op that only dead ones need.
fn erase_dead(root: Op, ctx: &mut Context) {
    for op in root.post_order(ctx).into_iter().rev().skip(1) {
        if op.regions(ctx).is_empty() && !op.results(ctx).is_empty() && op.is_trivially_dead(ctx) {
            op.erase(ctx);
        }
    }
}

struct Driver<'a, 'p> {
    patterns: &'a Patterns<'p>,
    root: Op,
    by_name: FxHashMap<OpName, Vec<Candidate<'a, 'p>>>,
    /// The ops that define the operands of the one that is being visited.
    feeders: Vec<OpName>,
    worklist: Worklist,
    changes: Changes,
    constants: Constants,
    /// Leads from the ops that are in scope to the root.
    roots: Outwards,
    needed: Needed,
    /// Kept only while a value may depend on itself.
    generations: Option<Generations>,
    rewrites: usize,
    limit: usize,
}

impl Driver<'_, '_> {
    fn round(&mut self, mut ops: Vec<Op>, ctx: &mut Context) -> Result<()> {
        self.needed = Needed::default();
        self.forget_nests();
        if self.patterns.options.top_down {
            ops.reverse();
        }
        ops.into_iter().for_each(|op| self.worklist.push(op));
        let most = self.patterns.options.max_rewrites_per_iteration;
        let end = most.map_or(usize::MAX, |most| self.rewrites.saturating_add(most));
        // Only a rewrite can take a block out of scope.
        let mut in_scope = None;
        while self.rewrites < end
            && let Some(op) = self.worklist.pop()
        {
            let is_spent = self.generations.as_ref().is_some_and(|it| it.is_spent(op));
            if op.is_erased(ctx) || is_spent && !op.is_trivially_dead(ctx) {
                continue;
            }
            let block = op.parent_block(ctx);
            if (in_scope.is_none() || block != in_scope) && !self.is_in_scope(op, ctx) {
                continue;
            }
            in_scope = block;
            let (name, loc) = (op.kind(ctx), op.loc(ctx));
            let successors = op.successors(ctx).to_vec();
            let Some(cause) = self.visit(op, ctx)? else { continue };
            (self.rewrites, in_scope) = (self.rewrites + 1, None);
            if self.rewrites > self.limit {
                let message = format!("rewriting has not come to an end after {} steps", self.limit);
                let last = format!("the last step was {cause}, on `{}`", name.as_str(ctx));
                return Err(Diagnostic::error(ctx, loc, message)
                    .note(last)
                    .note("patterns may undo each other, or report a change that they did not make"));
            }
            if !matches!(cause, Cause::Cleanup | Cause::Fold(Step::Replaced(_))) {
                self.forget_nests();
            }
            if !successors.is_empty() {
                self.follow_edges(successors, ctx);
            }
            self.follow_changes(op, ctx);
            if let Some(generations) = &mut self.generations {
                generations.record(op, self.changes.made());
            }
        }
        Ok(())
    }

    fn forget_nests(&mut self) {
        self.roots.forget();
        self.constants.outermost.forget();
    }

    /// Looks at blocks that may have lost a predecessor. One that has none left lets go of its own successors, so
    /// that a long chain of branches falls in one round.
    fn follow_edges(&mut self, mut targets: Vec<Block>, ctx: &mut Context) {
        // A loop that has been cut off still has predecessors.
        self.generations.get_or_insert_default();
        while let Some(block) = targets.pop() {
            if block.is_erased(ctx) {
                continue;
            }
            let first_two: SmallVec<[_; 2]> = block.branches(ctx).take(2).collect();
            match (&first_two[..], block.last_op(ctx)) {
                (&[(only, _)], _) => self.worklist.push(only),
                ([], Some(last))
                    if self.patterns.options.simplify_regions && !block.successors(ctx).is_empty() =>
                {
                    targets.extend(last.successors(ctx));
                    last.drop_references(ctx);
                }
                _ => {}
            }
        }
    }

    /// Ops that a rewrite has cut off from the entry of their region wait for the next round to erase them.
    fn is_in_scope(&mut self, op: Op, ctx: &Context) -> bool {
        let is_entered = |block: Block| block.is_entry(ctx) || block.branches(ctx).next().is_some();
        op != self.root
            && op.parent_block(ctx).is_some_and(is_entered)
            && self.roots.find(op, ctx, |it| it == self.root).is_some()
    }

    /// Rewrites an op once, if anything applies, and says what did.
    fn visit(&mut self, op: Op, ctx: &mut Context) -> Result<Option<Cause>> {
        if self.needed.is_dead(op, ctx) {
            op.erase(ctx);
            return Ok(Some(Cause::Cleanup));
        }
        if self.constants.merge(op, self.root, ctx) {
            return Ok(Some(Cause::Cleanup));
        }
        if let Some(step) = Builder::before(ctx, op).fold_once(op) {
            return Ok(Some(Cause::Fold(step)));
        }
        let patterns = self.by_name.entry(op.kind(ctx)).or_insert_with(|| self.patterns.for_op(op, ctx));
        self.feeders.clear();
        if patterns.iter().any(|(_, feeder)| feeder.is_some()) {
            self.feeders
                .extend(op.operands(ctx).iter().filter_map(|it| Some(it.defining_op(ctx)?.kind(ctx))));
        }
        let mut mark = None;
        for &(pattern, feeder) in &*patterns {
            if feeder.is_none_or(|name| self.feeders.contains(&name))
                && pattern.try_on(op, mark.get_or_insert_with(|| ctx.mark()), ctx)?
            {
                return Ok(Some(Cause::Pattern(pattern.name)));
            }
        }
        Ok(None)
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
    Fold(Step),
    Pattern(&'static str),
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Cleanup => f.write_str("the removal of a needless op"),
            Self::Fold(_) => f.write_str("a fold"),
            Self::Pattern(name) => write!(f, "the pattern `{name}`"),
        }
    }
}
