//! Common subexpression elimination.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use smallvec::SmallVec;

use crate::interfaces::EffectKind;
use crate::ods::Flags;
use crate::{Builder, Context, Dominance, Op, Value};

/// Replaces each op inside `root` by an equal one that dominates it, and erases dead ops.
///
/// An op counts if it leaves memory alone, or if it only reads and nothing in between may write. One that
/// [depends on its place](Op::depends_on_place) is only replaced from its own region.
pub fn cse(root: impl Into<Op>, ctx: &mut Context) {
    cse_with_counts(root.into(), ctx);
}

/// How many ops [`cse`] has removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct CseCounts {
    /// Those that repeated another.
    pub repeated: usize,
    /// Those that were dead.
    pub dead: usize,
}

/// [`cse`], which also tells what it has done.
pub fn cse_with_counts(root: Op, ctx: &mut Context) -> CseCounts {
    let mut pass = Cse::default();
    let mut pending = Vec::new();
    pass.enter(root, &mut pending, ctx);
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::From(mut next) => {
                while let Some(op) = next {
                    next = op.next_op(ctx);
                    if op.regions(ctx).is_empty() {
                        pass.simplify(op, ctx);
                    } else {
                        pending.extend([Visit::From(next), Visit::Leave(op)]);
                        pass.enter(op, &mut pending, ctx);
                        break;
                    }
                }
            }
            Visit::NewBlock => pass.epoch += 1,
            Visit::Restore(known) => pass.known = known,
            Visit::Leave(op) => pass.simplify(op, ctx),
        }
    }
    // From the end, so that an op goes before those that only it used.
    for op in root.post_order(ctx).into_iter().rev().skip(1) {
        if !op.is_erased(ctx) && op.is_trivially_dead(ctx) {
            op.erase(ctx);
            pass.counts.dead += 1;
        }
    }
    pass.counts
}

/// What is left to do.
enum Visit {
    NewBlock,
    From(Option<Op>),
    /// Returns to what is known outside an isolated op.
    Restore(HashTable<Known>),
    Leave(Op),
}

#[derive(Default)]
struct Cse {
    /// Blocks are visited down the dominator tree, so an op here that does not dominate will never do so again.
    known: HashTable<Known>,
    dominance: Dominance,
    counts: CseCounts,
    /// Grows at each block, and with each op that may write.
    epoch: u32,
}

struct Known {
    op: Op,
    hash: u32,
    /// When it was seen, if it reads memory; otherwise 0.
    epoch: u32,
}

impl Cse {
    fn enter(&mut self, op: Op, pending: &mut Vec<Visit>, ctx: &Context) {
        if op.may_have_flag(ctx, Flags::ISOLATED_FROM_ABOVE) {
            pending.push(Visit::Restore(std::mem::take(&mut self.known)));
        }
        pending.push(Visit::NewBlock);
        for &region in op.regions(ctx).iter().rev() {
            for block in self.dominance.preorder(ctx, region).into_iter().rev() {
                pending.extend([Visit::From(block.first_op(ctx)), Visit::NewBlock]);
            }
        }
    }

    fn simplify(&mut self, op: Op, ctx: &mut Context) {
        let epoch = match op.effects(ctx) {
            Some(effects) if effects.is_empty() => 0,
            Some(effects) if effects.iter().all(|it| it.kind == EffectKind::Read) => self.epoch,
            Some(effects) if effects.iter().all(|it| it.kind == EffectKind::Allocate) => return,
            _ => return self.epoch += 1,
        };
        if op.is_unused(ctx) || op.has_flag(ctx, Flags::TERMINATOR) || op.has_flag(ctx, Flags::SYMBOL) {
            return;
        }
        let place = op.depends_on_place(ctx).then(|| op.parent_region(ctx));
        let hash = hash_of(op, (epoch, place), ctx);
        let is_same = |it: &Known| {
            it.hash == hash
                && it.epoch == epoch
                && !it.op.is_erased(ctx)
                && place.is_none_or(|place| it.op.parent_region(ctx) == place)
                && are_equal(it.op, op, ctx)
        };
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        match self.known.entry(widened(hash), is_same, |it| widened(it.hash)) {
            Entry::Vacant(entry) => drop(entry.insert(Known { op, hash, epoch })),
            Entry::Occupied(mut entry) => {
                let earlier = entry.get().op;
                if self.dominance.value_dominates(ctx, earlier.result(ctx, 0), op) {
                    Builder::new(ctx).replace_op_with(op, earlier);
                    self.counts.repeated += 1;
                } else {
                    entry.get_mut().op = op;
                }
            }
        }
    }
}

/// The operands of an op, in an order that does not depend on theirs if it is commutative.
fn operands(op: Op, ctx: &Context, rename: impl Fn(Value) -> Value) -> SmallVec<[Value; 4]> {
    let mut operands: SmallVec<[Value; 4]> = op.operands(ctx).iter().copied().map(rename).collect();
    if op.has_flag(ctx, Flags::COMMUTATIVE) {
        operands.sort_unstable_by_key(|value| value.index());
    }
    operands
}

/// All that equal ops share, but for their operands, their further results and what is in their regions.
fn outline(op: Op, ctx: &Context) -> impl Hash + Eq {
    let first_type = op.results(ctx).first().map(|result| result.ty(ctx));
    (
        op.kind(ctx),
        op.slots(ctx),
        op.dictionary(ctx),
        op.unregistered_properties(ctx),
        first_type,
        op.regions(ctx).len(),
    )
}

fn hash_of(op: Op, setting: impl Hash, ctx: &Context) -> u32 {
    let mut hasher = FxHasher::default();
    (setting, outline(op, ctx), operands(op, ctx, |value| value)).hash(&mut hasher);
    // The inner ops that have regions. Each is met before the uses of the values in them.
    let mut holders = FxHashSet::default();
    for inner in op.regions(ctx).iter().flat_map(|region| region.walk(ctx)) {
        if !inner.regions(ctx).is_empty() {
            holders.insert(inner);
        }
        let is_outside = |value: &&Value| {
            let holder = value.parent_block(ctx).and_then(|it| it.parent_op(ctx));
            holder.is_none_or(|it| it != op && !holders.contains(&it))
        };
        let captured: usize = inner.operands(ctx).iter().filter(is_outside).map(|value| value.index()).sum();
        (outline(inner, ctx), captured).hash(&mut hasher);
    }
    hasher.finish() as u32
}

/// Regions of several blocks are never equal.
fn are_equal(left: Op, right: Op, ctx: &Context) -> bool {
    let mut renamed = FxHashMap::<Value, Value>::default();
    // Blocks of equal lengths keep the two walks in step.
    left.walk(ctx).zip(right.walk(ctx)).all(|(a, b)| {
        let rename = |value| renamed.get(&value).copied().unwrap_or(value);
        if outline(a, ctx) != outline(b, ctx)
            || !a.result_types(ctx).eq(b.result_types(ctx))
            || operands(a, ctx, rename) != operands(b, ctx, |value| value)
        {
            return false;
        }
        let mut pair_up =
            |from: &[Value], to: &[Value]| renamed.extend(from.iter().copied().zip(to.iter().copied()));
        if a != left {
            pair_up(a.results(ctx), b.results(ctx));
        }
        a.regions(ctx).iter().zip(b.regions(ctx)).all(|(x, y)| match (x.entry(ctx), y.entry(ctx)) {
            (Some(p), Some(q)) if x.has_one_block(ctx) && y.has_one_block(ctx) => {
                pair_up(p.arguments(ctx), q.arguments(ctx));
                p.argument_types(ctx).eq(q.argument_types(ctx)) && p.ops(ctx).count() == q.ops(ctx).count()
            }
            (p, q) => p.is_none() && q.is_none(),
        })
    })
}
