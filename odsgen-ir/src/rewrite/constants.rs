//! Keeps one of each constant, at the start of the region that isolates it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::nests::Outwards;
use crate::ods::{Flags, Trait};
use crate::{Attr, Block, Context, InsertionPoint, Op, OpName, Type};

#[derive(Default)]
pub(super) struct Constants {
    by_key: FxHashMap<Key, Op>,
    hoisted: FxHashSet<Op>,
    /// The ancestor of an op that stands in the region where its constants belong.
    pub outermost: Outwards,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    home: Block,
    name: OpName,
    value: Attr,
    ty: Type,
    dictionary: Option<Attr>,
}

impl Constants {
    /// If `op` is a constant, hoists it or replaces it by an equal one. Returns whether it is gone.
    pub(super) fn merge(&mut self, op: Op, root: Op, ctx: &mut Context) -> bool {
        let Some((key, outermost)) = key_of(op, root, &mut self.outermost, ctx) else { return false };
        let home = key.home;
        // A pattern may have changed or moved the one that was kept.
        let is_intact = |kept: &Op| {
            !kept.is_erased(ctx)
                && kept.parent_block(ctx) == Some(home)
                && kept.constant_value(ctx) == Some(key.value)
                && kept.result(ctx, 0).ty(ctx) == key.ty
        };
        match self.by_key.get(&key).copied().filter(is_intact) {
            Some(kept) if kept == op => false,
            Some(kept) => {
                if outermost.parent_block(ctx) == Some(home) && outermost.is_before(ctx, kept) {
                    kept.move_to(ctx, InsertionPoint::start(ctx, home));
                }
                op.replace_all_uses_with(ctx, &[kept.result(ctx, 0)]);
                op.erase(ctx);
                true
            }
            None => {
                let follows_constants = op.previous_op(ctx).is_none_or(|it| self.hoisted.contains(&it));
                if op.parent_block(ctx) != Some(home) || !follows_constants {
                    op.move_to(ctx, InsertionPoint::start(ctx, home));
                }
                self.by_key.insert(key, op);
                self.hoisted.insert(op);
                false
            }
        }
    }
}

/// The key of a constant, and its ancestor in the region where it belongs.
fn key_of(op: Op, root: Op, known: &mut Outwards, ctx: &Context) -> Option<(Key, Op)> {
    let value = op.constant_value(ctx)?;
    let ([result], []) = (op.results(ctx), op.operands(ctx)) else { return None };
    let is_tied = op.def(ctx)?.traits.iter().any(|it| matches!(it, Trait::HasParent(_)));
    let is_border = |parent: Op| parent == root || parent.may_have_flag(ctx, Flags::ISOLATED_FROM_ABOVE);
    let outermost =
        if is_tied { op } else { known.find(op, ctx, |it| it.parent_op(ctx).is_none_or(is_border))? };
    let home = outermost.parent_region(ctx)?.entry(ctx)?;
    Some((
        Key { home, name: op.kind(ctx), value, ty: result.ty(ctx), dictionary: op.dictionary(ctx) },
        outermost,
    ))
}
