//! Loop-invariant code motion.
//!
//! A region's level is how deep it lies in the root. One walk moves each op once, straight to the level of the
//! deepest value that it uses.

use std::collections::BTreeSet;

use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::is_tied_to_parent;
use crate::analysis::components::components;

/// Moves each pure op inside `root` out of all the loops that define nothing that it uses, and says how many moved.
pub fn hoist_loop_invariants(root: Op, ctx: &mut Context) -> usize {
    let mut walk = Walk { frames: Vec::new(), levels: FxHashMap::default(), moved: 0 };
    walk.open(root, ctx);
    while let Some(frame) = walk.frames.last_mut() {
        match frame.pending.pop() {
            Some(op) if op.regions(ctx).is_empty() => walk.place(ctx, op, BTreeSet::new(), true),
            Some(op) => walk.open(op, ctx),
            None => {
                if let Some(frame) = walk.frames.pop().filter(|_| !walk.frames.is_empty()) {
                    walk.place(ctx, frame.op, frame.used, frame.is_pure);
                }
            }
        }
    }
    walk.moved
}

struct Walk {
    /// The ops around the current one. The regions of each have its position here as their level.
    frames: Vec<Frame>,
    /// Each region's level, and the lowest level that only loops lie between it and.
    levels: FxHashMap<Region, (usize, usize)>,
    moved: usize,
}

struct Frame {
    op: Op,
    /// The ops that are still to be placed, the next one last.
    pending: Vec<Op>,
    /// The levels of the values that the ops which stay inside use.
    used: BTreeSet<usize>,
    /// Whether all those ops are pure.
    is_pure: bool,
    /// A level to which the loops from here outwards are known to let the users of a value go.
    reach: FxHashMap<Value, usize>,
}

impl Walk {
    fn open(&mut self, op: Op, ctx: &Context) {
        let level = self.frames.len();
        let outer = op.parent_region(ctx).and_then(|region| self.levels.get(&region)).map(|it| it.1);
        let is_open = !op.has_flag(ctx, Flags::ISOLATED_FROM_ABOVE) && !op.has_flag(ctx, Flags::SYMBOL_TABLE);
        let loops =
            op.cast::<DynLoopLike>(ctx).filter(|_| is_open).map_or(&[][..], |it| it.loop_regions(ctx));
        let (pending, used, reach) = Default::default();
        let mut frame = Frame { op, pending, used, is_pure: true, reach };
        for &region in op.regions(ctx).iter().rev() {
            self.levels.insert(region, (level, outer.filter(|_| loops.contains(&region)).unwrap_or(level)));
            // Definitions come before their uses in this order. A block that is never reached may use anything.
            let groups = components(region.entry(ctx), |block| block.successors(ctx).iter().copied());
            let blocks: Vec<_> = groups.iter().flat_map(|group| group.nodes.iter().rev()).collect();
            frame.is_pure &= blocks.len() == region.blocks(ctx).count();
            frame.pending.extend(blocks.iter().flat_map(|block| block.ops(ctx).rev()));
        }
        if !frame.is_pure {
            frame.used.extend(level.checked_sub(1));
        }
        self.frames.push(frame);
    }

    /// How far the loops let an op go from `level` towards `wanted`. To a loop, even a value from outside may vary.
    fn allowed_level(&mut self, ctx: &Context, op: Op, wanted: usize, level: usize) -> usize {
        if wanted == level {
            return level;
        }
        let level_of = |value: Value| Some(self.levels.get(&value.parent_region(ctx)?)?.0);
        let mut taken: Vec<_> = op.walk(ctx).flat_map(|op| op.operands(ctx)).copied().collect();
        taken.retain(|&value| level_of(value).is_none_or(|it| it <= level));
        taken.into_iter().fold(wanted, |allowed, value| {
            let mut at = level;
            while at > allowed {
                let Frame { op, reach, .. } = &self.frames[at];
                let accepts = |it: DynLoopLike| it.is_defined_outside_of_loop(ctx, value);
                match reach.get(&value) {
                    Some(&known) if known < at => at = known,
                    _ if op.cast(ctx).is_some_and(accepts) => at -= 1,
                    _ => break,
                }
            }
            self.frames[level].reach.insert(value, at);
            allowed.max(at)
        })
    }

    /// Moves an op as far out as it goes, given what the ops inside it use and whether they are pure.
    fn place(&mut self, ctx: &mut Context, op: Op, mut used: BTreeSet<usize>, nested_are_pure: bool) {
        let levels =
            |region: Option<Region>| region.and_then(|it| self.levels.get(&it)).copied().unwrap_or((0, 0));
        let (level, lowest) = levels(op.parent_region(ctx));
        used.remove(&(level + 1));
        used.extend(op.operands(ctx).iter().map(|value| levels(value.parent_region(ctx)).0));
        let is_pure = op.is_pure_given(ctx, nested_are_pure);
        let is_fixed = op.has_flag(ctx, Flags::TERMINATOR) || is_tied_to_parent(op, ctx);
        let target = if is_pure && !is_fixed {
            self.allowed_level(ctx, op, used.last().map_or(lowest, |&it| it.clamp(lowest, level)), level)
        } else {
            level
        };
        if target < level {
            op.move_before(ctx, self.frames[target + 1].op);
            self.moved += 1;
        }
        let frame = &mut self.frames[target];
        frame.is_pure &= is_pure;
        // Adding the smaller set to the larger keeps deep nests from taking quadratic time.
        if used.len() > frame.used.len() {
            std::mem::swap(&mut used, &mut frame.used);
        }
        frame.used.extend(used);
    }
}
