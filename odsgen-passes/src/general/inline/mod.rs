//! Inlining: which calls give way to their callees, and in what order.
//!
//! Callees are finished before their callers, so that what is copied is small. A function with one call is not: its
//! body moves as it is, and its calls join those of the caller. A long chain of them thus takes linear time.

mod body;
mod splice;

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::CallGraph;
use body::{Body, Site};
use splice::{CallStacks, splice};

/// The inliner, with its settings. A dialect takes part through `isInlinable` or `hasInliner` in its definition.
#[derive(Clone, Copy, Debug)]
pub struct Inlining {
    /// How often to start over, since simplifying a function may reveal what it calls.
    pub max_iterations: usize,
    /// The largest size of a callee, in percent of its caller's.
    pub threshold: Option<usize>,
    /// The most ops that one call may copy. Without a limit, a short program could grow exponentially.
    pub max_copied_ops: usize,
}

impl Default for Inlining {
    fn default() -> Self {
        Self { max_iterations: 4, threshold: None, max_copied_ops: 100_000 }
    }
}

impl Inlining {
    /// Inlines the calls inside `root`, and erases the private functions that are not needed then. Recursive
    /// functions are not inlined. `simplify` runs on each isolated function, once its calls are inlined.
    pub fn run(
        &self,
        root: Op,
        ctx: &mut Context,
        mut simplify: impl FnMut(Op, &mut Context) -> Result<()>,
    ) -> Result<()> {
        let (mut simplified, mut stacks) = (FxHashSet::default(), CallStacks::default());
        for iteration in 0..self.max_iterations.max(1) {
            let graph = live_graph(root, ctx);
            let (bodies, stacks) = (FxHashMap::default(), &mut stacks);
            let mut round = Round { settings: self, graph: &graph, bodies, stacks };
            let order: Vec<_> = graph.bottom_up().iter().flatten().copied().collect();
            let (moving, copied): (Vec<Op>, Vec<Op>) = order.iter().partition(|&&op| round.can_move(ctx, op));
            let mut has_changed = false;
            // What could not be moved after all is finished last.
            for function in copied.into_iter().chain(moving.into_iter().rev()) {
                if function.is_erased(ctx) || body_of(function, ctx).is_none() {
                    continue;
                }
                let is_new = round.inline_calls_in(ctx, function) | simplified.insert(function);
                if is_new && function.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE) {
                    simplify(function, ctx)?;
                }
                round.bodies.remove(&function);
                has_changed |= is_new;
            }
            if !has_changed && iteration > 0 {
                return Ok(());
            }
        }
        live_graph(root, ctx);
        Ok(())
    }
}

fn body_of(callable: Op, ctx: &Context) -> Option<Region> {
    callable.cast::<DynCallable>(ctx)?.callable_region(ctx).filter(|body| !body.is_empty(ctx))
}

/// The call graph, once the functions that nothing needs are erased.
fn live_graph(root: Op, ctx: &mut Context) -> CallGraph {
    let graph = CallGraph::new(root, ctx);
    let dead = graph.symbol_uses().unneeded(ctx, |symbol| body_of(symbol, ctx).is_some());
    dead.iter().for_each(|function| function.erase(ctx));
    if dead.is_empty() { graph } else { CallGraph::new(root, ctx) }
}

struct Round<'r> {
    settings: &'r Inlining,
    graph: &'r CallGraph,
    /// `None` is a body that can be inlined nowhere.
    bodies: FxHashMap<Op, Option<Body>>,
    stacks: &'r mut CallStacks,
}

impl Round<'_> {
    fn can_move(&self, ctx: &Context, callee: Op) -> bool {
        self.graph.calls_of(callee).len() == 1
            && self.graph.knows_all_calls(ctx, callee)
            && !self.graph.is_recursive(callee)
    }

    /// Whether any was inlined.
    fn inline_calls_in(&mut self, ctx: &mut Context, caller: Op) -> bool {
        let Some(region) = body_of(caller, ctx).filter(|_| !self.graph.calls_in(caller).is_empty()) else {
            return false;
        };
        let depth = caller.ancestors(ctx).count();
        // The last call comes first, so that splitting a block at each moves every op once.
        let mut sites = Site::all_in(ctx, region, depth, false);
        let (mut size, mut has_changed) = (region.walk(ctx).count(), false);
        while let Some(site) = sites.pop() {
            let Some(callee) = self.graph.callee(site.call) else { continue };
            if callee.is_erased(ctx) || self.graph.is_recursive(callee) {
                continue;
            }
            let moves = self.can_move(ctx, callee);
            let Some(body) = self.bodies.entry(callee).or_insert_with(|| Body::of(ctx, callee)) else {
                continue;
            };
            let is_small = (moves || body.size <= self.settings.max_copied_ops)
                && self
                    .settings
                    .threshold
                    .is_none_or(|percent| body.size * 100 <= percent.saturating_mul(size));
            // In another table, the same names would be other symbols.
            let keeps_symbols =
                callee.parent_op(ctx) == caller.parent_op(ctx) || !body.refers_to_symbols(ctx);
            if !is_small || !keeps_symbols || !body.fits(ctx, site) {
                continue;
            }
            let inner =
                if moves { Site::all_in(ctx, body.region, site.depth, site.repeats) } else { Vec::new() };
            if splice(ctx, site.call, body, moves, self.stacks).is_some() {
                (size, has_changed) = (size + body.size, true);
                sites.extend(inner);
            }
        }
        has_changed
    }
}
