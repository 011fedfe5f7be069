//! Where each value may still be used.

use odsgen_ir::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Which values are live, that is, may be used later. A use inside an op counts as a use by that op.
///
/// The lists of a block speak of one pass through its region. [`Self::is_live_after`] also knows what follows.
#[derive(Default)]
pub struct Liveness {
    live_in: Sets,
    live_out: Sets,
    last_users: FxHashMap<(Block, Value), Op>,
}

/// A set of values for each block, in the order of their first use in the text.
#[derive(Default)]
struct Sets {
    members: FxHashSet<(Block, Value)>,
    lists: FxHashMap<Block, Vec<Value>>,
}

impl Sets {
    fn insert(&mut self, block: Block, value: Value) -> bool {
        let is_new = self.members.insert((block, value));
        if is_new {
            self.lists.entry(block).or_default().push(value);
        }
        is_new
    }

    fn list(&self, block: Block) -> &[Value] {
        self.lists.get(&block).map_or(&[], |list| list)
    }
}

impl Liveness {
    /// Follows each use inside `root` back to its definition, in time that is proportional to the answer.
    pub fn new(root: impl Into<Op>, ctx: &Context) -> Self {
        let root = root.into();
        let mut this = Self::default();
        for op in root.walk(ctx).skip(1) {
            for &value in op.operands(ctx) {
                for user in op.ancestors(ctx).take_while(|&it| it != root) {
                    if !this.add_use(ctx, value, user) || user.parent_region(ctx) == value.parent_region(ctx)
                    {
                        break;
                    }
                }
            }
        }
        this
    }

    /// Whether it is the first use in the block. The ops around that block know of any other already.
    fn add_use(&mut self, ctx: &Context, value: Value, user: Op) -> bool {
        let Some(block) = user.parent_block(ctx) else { return false };
        let (home, mut pending) = (value.parent_block(ctx), vec![block]);
        while let Some(block) = pending.pop() {
            if Some(block) != home && self.live_in.insert(block, value) {
                pending.extend(block.predecessors(ctx).filter(|&it| self.live_out.insert(it, value)));
            }
        }
        self.last_users.insert((block, value), user).is_none()
    }

    /// The values of other blocks that are live where a block starts.
    pub fn live_in(&self, block: Block) -> &[Value] {
        self.live_in.list(block)
    }

    /// The values that are live where some successor of a block starts.
    pub fn live_out(&self, block: Block) -> &[Value] {
        self.live_out.list(block)
    }

    /// The last op of a block that uses a value, itself or inside.
    pub fn last_user(&self, value: Value, block: Block) -> Option<Op> {
        self.last_users.get(&(block, value)).copied()
    }

    /// Whether a value that is defined when `op` has run may be used after that, be it on a loop's next iteration.
    pub fn is_live_after(&self, ctx: &Context, value: Value, op: Op) -> bool {
        for op in op.ancestors(ctx) {
            let Some((block, region)) = op.parent_block(ctx).zip(op.parent_region(ctx)) else { break };
            let last = self.last_user(value, block);
            if last.is_some_and(|last| op.is_before(ctx, last) || last != op && region.is_graph(ctx))
                || self.live_out.members.contains(&(block, value))
            {
                return true;
            }
            if Some(region) == value.parent_region(ctx) {
                break;
            }
            let mut entries = regions_after(ctx, region).into_iter().filter_map(|it| it.entry(ctx));
            if entries.any(|entry| self.live_in.members.contains(&(entry, value))) {
                return true;
            }
        }
        false
    }
}

/// The regions of the same op that may run after this one, before control leaves that op.
fn regions_after(ctx: &Context, region: Region) -> Vec<Region> {
    let Some(parent) = region.parent_op(ctx) else { return Vec::new() };
    let Some(branch) = parent.cast::<DynRegionBranch>(ctx) else { return parent.regions(ctx).to_vec() };
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![region]);
    while let Some(region) = pending.pop() {
        for block in region.blocks(ctx).filter(|block| block.successors(ctx).is_empty()) {
            let Some(end) = block.last_op(ctx).filter(|end| end.is::<DynRegionTerminator>(ctx)) else {
                return parent.regions(ctx).to_vec();
            };
            branch.successor_regions(ctx, BranchPoint::Terminator(end), &mut |to, _| {
                let new = to.filter(|&to| seen.insert(to));
                found.extend(new);
                pending.extend(new);
            });
        }
    }
    found
}
