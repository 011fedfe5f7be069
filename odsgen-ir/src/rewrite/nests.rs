//! What the driver has found out about deep nests of ops, so that it need not go through one for each of its levels.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Context, Op};

/// Nothing is kept about nests that are this shallow, as most are.
const SHALLOW: usize = 16;

/// The outcomes of searches outwards from ops. They hold until an op with regions moves.
#[derive(Default)]
pub(super) struct Outwards(FxHashMap<Op, Op>);

impl Outwards {
    /// The first of the ancestors of `op` that `is_wanted`, which is the same test at each call.
    #[inline]
    pub fn find(&mut self, op: Op, ctx: &Context, is_wanted: impl Fn(Op) -> bool) -> Option<Op> {
        let (mut at, mut path) = (op, Vec::new());
        for level in 0.. {
            if is_wanted(at) {
                break;
            } else if level >= SHALLOW {
                if let Some(&found) = self.0.get(&at) {
                    at = found;
                    break;
                }
                path.push(at);
            }
            at = at.parent_op(ctx)?;
        }
        self.0.extend(path.into_iter().map(|op| (op, at)));
        Some(at)
    }

    #[inline]
    pub fn forget(&mut self) {
        if !self.0.is_empty() {
            *self = Self::default();
        }
    }
}

/// The ops that had an effect deep inside them. That may have gone since, which the next round finds out.
#[derive(Default)]
pub(super) struct Needed(FxHashSet<Op>);

impl Needed {
    /// [`Op::is_trivially_dead`], unless the op is among them.
    #[inline]
    pub fn is_dead(&mut self, op: Op, ctx: &Context) -> bool {
        if !op.is_unused(ctx) {
            return false;
        }
        let Some(cause) = op.needed_for(ctx, |it| self.0.contains(&it)) else { return true };
        let shallow = if self.0.contains(&cause) { 0 } else { SHALLOW };
        let outside = op.parent_op(ctx);
        self.0.extend(cause.ancestors(ctx).take_while(|&it| Some(it) != outside).skip(shallow));
        false
    }
}
