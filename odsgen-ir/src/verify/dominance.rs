//! Dominance: whether every path to one place passes through another.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ods::is_graph_region;
use crate::{Block, Context, Op, Region, Value, ValueDef};

/// Answers questions of dominance. It reads a region's branches once, so make a new one after changing them.
#[derive(Default)]
pub struct Dominance {
    known: FxHashSet<Region>,
    /// For each reachable block, its subtree in a preorder of the dominator tree.
    subtrees: FxHashMap<Block, Range<usize>>,
}

impl Region {
    /// Whether its values may be used before they are defined. One block in an unregistered op counts as a graph.
    pub fn is_graph(self, ctx: &Context) -> bool {
        let place = self.parent_op(ctx).zip(self.position(ctx)).filter(|_| self.has_one_block(ctx));
        place.is_some_and(|(op, index)| op.def(ctx).is_none_or(|def| is_graph_region(def, index)))
    }
}

impl Dominance {
    /// Whether a path leads to `block` from the first block of its region.
    pub fn is_reachable(&mut self, ctx: &Context, block: Block) -> bool {
        block.previous_block(ctx).is_none() || self.subtree(ctx, block).is_some()
    }

    /// Whether every path to `later` passes through `earlier`, which is in the same region or is the same block.
    pub fn block_dominates(&mut self, ctx: &Context, earlier: Block, later: Block) -> bool {
        if earlier == later || earlier.parent_region(ctx) != later.parent_region(ctx) {
            return earlier == later;
        }
        if earlier.is_entry(ctx) {
            return true;
        }
        let (earlier, later) = (self.subtree(ctx, earlier), self.subtree(ctx, later));
        later.is_none_or(|later| earlier.is_some_and(|earlier| earlier.contains(&later.start)))
    }

    /// Whether `value` is defined wherever `op` runs. Isolation is not taken into account.
    pub fn value_dominates(&mut self, ctx: &Context, value: Value, op: impl Into<Op>) -> bool {
        let op = op.into();
        let Some(block) = value.parent_block(ctx) else { return false };
        let region = block.parent_region(ctx);
        let beside = op
            .ancestors(ctx)
            .filter_map(|op| Some((op, op.parent_block(ctx)?)))
            .find(|it| it.1.parent_region(ctx) == region);
        match (beside, value.def(ctx)) {
            (None, _) => false,
            (Some((op, home)), ValueDef::Result(source, _)) if home == block => {
                source.is_before(ctx, op) || region.is_some_and(|region| region.is_graph(ctx))
            }
            (Some((_, home)), _) => self.block_dominates(ctx, block, home),
        }
    }

    /// The reachable blocks of a region, each followed by those that it dominates.
    pub(crate) fn preorder(&mut self, ctx: &Context, region: Region) -> Vec<Block> {
        let mut blocks: Vec<_> = region.blocks(ctx).filter(|&block| self.is_reachable(ctx, block)).collect();
        blocks.sort_by_cached_key(|&block| self.subtree(ctx, block).map(|subtree| subtree.start));
        blocks
    }

    fn subtree(&mut self, ctx: &Context, block: Block) -> Option<Range<usize>> {
        self.subtrees.get(&block).cloned().or_else(|| {
            let region = block.parent_region(ctx).filter(|&region| self.known.insert(region))?;
            let graph = Graph::of(ctx, region)?;
            self.subtrees.extend(graph.blocks.iter().copied().zip(subtrees(&graph.immediate_dominators())));
            self.subtrees.get(&block).cloned()
        })
    }
}

/// The reachable blocks of a region, numbered in the preorder of a depth-first search.
struct Graph {
    blocks: Vec<Block>,
    parents: Vec<usize>,
    predecessors: Vec<SmallVec<[usize; 2]>>,
}

impl Graph {
    fn of(ctx: &Context, region: Region) -> Option<Graph> {
        let count = region.blocks(ctx).count();
        let (blocks, parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut graph = Graph { blocks, parents, predecessors: Vec::with_capacity(count) };
        let mut numbers = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
        let mut edges = SmallVec::<[_; 16]>::from_slice(&[(0, region.entry(ctx)?)]);
        while let Some((from, block)) = edges.pop() {
            let number = *numbers.entry(block).or_insert(graph.blocks.len());
            if number == graph.blocks.len() {
                graph.blocks.push(block);
                graph.parents.push(from);
                graph.predecessors.push(SmallVec::new());
                let inside =
                    block.successors(ctx).iter().filter(|next| next.parent_region(ctx) == Some(region));
                edges.extend(inside.map(|&next| (number, next)));
            }
            graph.predecessors[number].push(from);
        }
        Some(graph)
    }

    /// By semidominators, with path compression.
    fn immediate_dominators(&self) -> Vec<usize> {
        let identity: Vec<_> = (0..self.blocks.len()).collect();
        let mut forest = Forest {
            ancestors: self.parents.clone(),
            best: identity.clone(),
            semi: identity,
            path: Vec::new(),
        };
        let mut dominators = vec![0; self.blocks.len()];
        let mut waiting = vec![SmallVec::<[usize; 2]>::new(); self.blocks.len()];
        for node in (0..self.blocks.len()).rev() {
            for other in std::mem::take(&mut waiting[node]) {
                let best = forest.best_above(other, node);
                dominators[other] = if forest.semi[best] < node { best } else { node };
            }
            for &predecessor in &self.predecessors[node] {
                let best = forest.best_above(predecessor, node);
                forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            }
            waiting[forest.semi[node]].push(node);
        }
        for node in 1..self.blocks.len() {
            if dominators[node] != forest.semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// Of `node` and its ancestors that are numbered above `floor`, the one with the least semidominator.
    fn best_above(&mut self, node: usize, floor: usize) -> usize {
        let mut at = node;
        while at > floor && self.ancestors[at] > floor {
            self.path.push(at);
            at = self.ancestors[at];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}

/// The subtree of each node in a preorder of a tree in which parents are numbered below their children.
fn subtrees(parents: &[usize]) -> Vec<Range<usize>> {
    let mut sizes = vec![1; parents.len()];
    for node in (1..parents.len()).rev() {
        sizes[parents[node]] += sizes[node];
    }
    let mut ranges = vec![0..1; parents.len()];
    for node in 1..parents.len() {
        let start = ranges[parents[node]].end;
        ranges[parents[node]].end += sizes[node];
        ranges[node] = start..start + 1;
    }
    ranges
}
