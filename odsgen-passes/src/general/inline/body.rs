//! Whether a body may take the place of a call.

use std::cell::OnceCell;

use odsgen_ir::__private::Inlining as Hooks;
use odsgen_ir::MAX_NESTING;
use odsgen_ir::ods::{BuiltinTrait, Expr, Trait};
use odsgen_ir::prelude::*;
use rustc_hash::FxHashSet;

use super::body_of;
use crate::analysis::SymbolUses;
use crate::analysis::components::components;
use crate::general::is_tied_to_parent;

/// How deep inlining may nest regions. Text has a limit, which types and attributes count towards too.
const MAX_DEPTH: usize = MAX_NESTING as usize * 3 / 4;

/// `None` if the op's dialect takes no part in inlining, and else its hooks if it has any.
pub(super) fn hooks_of(op: Op, ctx: &Context) -> Option<Option<Hooks>> {
    let name = op.def(ctx)?.dialect();
    let mut parts = ctx.dialects().iter().filter(|part| part.name == name);
    let hooks = parts.clone().find_map(|part| part.hooks.inliner);
    (hooks.is_some() || parts.any(|part| part.is_inlinable)).then_some(hooks)
}

/// A call, with what lies around it in its function.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) call: Op,
    /// How many ops it is in.
    pub(super) depth: usize,
    /// Whether it may run many times before the function returns.
    pub(super) repeats: bool,
}

impl Site {
    /// The calls in a region, in the order of the text, without those of functions inside it.
    pub(super) fn all_in(ctx: &Context, region: Region, depth: usize, repeats: bool) -> Vec<Site> {
        let (mut found, mut pending) = (Vec::new(), Self::places(ctx, region, depth, repeats));
        while let Some(site @ Site { call: op, depth, repeats }) = pending.pop() {
            found.extend(op.is::<DynCallLike>(ctx).then_some(site));
            for &region in op.regions(ctx).iter().rev().filter(|_| !op.is::<DynCallable>(ctx)) {
                let runs_once = op.is::<DynRegionBranch>(ctx) && !op.is::<DynLoopLike>(ctx);
                pending.extend(Self::places(ctx, region, depth + 1, repeats || !runs_once));
            }
        }
        found
    }

    /// The ops directly in a region, the last first.
    fn places(ctx: &Context, region: Region, depth: usize, repeats: bool) -> Vec<Site> {
        let groups = components(region.entry(ctx), |block| block.successors(ctx).iter().copied());
        let cyclic: FxHashSet<_> =
            groups.into_iter().filter(|it| it.is_cycle).flat_map(|it| it.nodes).collect();
        let repeats = |op: Op| repeats || op.parent_block(ctx).is_some_and(|block| cyclic.contains(&block));
        region.ops(ctx).rev().map(|call| Site { call, depth, repeats: repeats(call) }).collect()
    }
}

/// What is known of a callee's body, whichever call it replaces.
pub(super) struct Body {
    pub(super) callee: DynCallable,
    pub(super) region: Region,
    pub(super) size: usize,
    /// Whether it is one block that ends in a return.
    pub(super) is_straight: bool,
    depth: usize,
    /// Whether it allocates what only its return frees. In a loop, that would fill the stack.
    grows_stack: bool,
    /// Whether an op that stays needs a parent like the callee.
    is_tied: bool,
    /// The ops whose dialects want to be asked.
    hooked: Vec<(Op, Hooks)>,
    refers_to_symbols: OnceCell<bool>,
}

/// The terminator of a block, if it returns from the region.
pub(super) fn return_of(block: Block, ctx: &Context) -> Option<DynRegionTerminator> {
    block.last_op(ctx).filter(|end| end.successors(ctx).is_empty())?.cast(ctx)
}

impl Body {
    /// `None` if it can be inlined nowhere.
    pub(super) fn of(ctx: &Context, callee: Op) -> Option<Body> {
        let region = body_of(callee, ctx).filter(|body| !body.is_graph(ctx))?;
        hooks_of(callee, ctx).filter(|_| region.blocks(ctx).all(|block| block.terminator(ctx).is_some()))?;
        let is_return =
            |op: Op| op.parent_block(ctx).and_then(|it| return_of(it, ctx)).is_some_and(|it| *it == op);
        let mut body = Body {
            callee: callee.cast(ctx)?,
            region,
            size: 0,
            is_straight: region.has_one_block(ctx) && region.ops(ctx).next_back().is_some_and(is_return),
            depth: 0,
            grows_stack: false,
            is_tied: region.ops(ctx).any(|op| is_tied_to_parent(op, ctx) && !is_return(op)),
            hooked: Vec::new(),
            refers_to_symbols: OnceCell::new(),
        };
        let mut pending: Vec<_> = region.ops(ctx).map(|op| (op, 0, false)).collect();
        while let Some((op, depth, is_scoped)) = pending.pop() {
            if op.is::<DynCallable>(ctx) || op.has_flag(ctx, Flags::SYMBOL) {
                return None;
            }
            body.hooked.extend(hooks_of(op, ctx)?.map(|hooks| (op, hooks)));
            (body.size, body.depth) = (body.size + 1, body.depth.max(depth));
            body.grows_stack |= !is_scoped && op.regions(ctx).is_empty() && allocates_on_stack(op, ctx);
            // Loops have this trait too, but nothing frees the stack on each of their iterations.
            let is_scoped = is_scoped
                || op.has_flag(ctx, Flags::AUTOMATIC_ALLOCATION_SCOPE) && !op.is::<DynLoopLike>(ctx);
            let inner = op.regions(ctx).iter().flat_map(|region| region.ops(ctx));
            pending.extend(inner.map(|op| (op, depth + 1, is_scoped)));
        }
        Some(body)
    }

    pub(super) fn refers_to_symbols(&self, ctx: &Context) -> bool {
        *self.refers_to_symbols.get_or_init(|| SymbolUses::new(*self.callee, ctx).has_references())
    }

    pub(super) fn fits(&self, ctx: &Context, Site { call, depth, repeats }: Site) -> bool {
        let (callee, Some(parent)) = (*self.callee, call.parent_op(ctx)) else { return false };
        let allows = |op| {
            hooks_of(op, ctx).is_some_and(|it| it.is_none_or(|it| (it.can_inline_call)(call, ctx, callee)))
        };
        allows(call)
            && allows(callee)
            && hooks_of(parent, ctx).is_some()
            && call.regions(ctx).is_empty()
            && call.operands(ctx).iter().all(|value| value.defining_op(ctx) != Some(call))
            && !call.has_flag(ctx, Flags::TERMINATOR)
            && (self.depth == 0 || depth + self.depth <= MAX_DEPTH)
            && !(repeats && self.grows_stack)
            && (!self.is_tied || parent.kind(ctx) == callee.kind(ctx))
            && (self.is_straight || call.parent_region(ctx).is_some_and(|it| takes_blocks(it, ctx)))
            && self.hooked.iter().all(|(op, hooks)| (hooks.can_inline_op)(*op, ctx, call))
    }
}

fn allocates_on_stack(op: Op, ctx: &Context) -> bool {
    let is_on_stack = |it: &Effect| {
        it.kind == EffectKind::Allocate && it.resource.ends_with("AutomaticAllocationScopeResource")
    };
    op.effects(ctx).is_some_and(|effects| effects.iter().any(is_on_stack))
}

/// Whether the definition of its op lets a region have any number of blocks.
fn takes_blocks(region: Region, ctx: &Context) -> bool {
    let Some((def, index)) = region.parent_op(ctx).and_then(|op| op.def(ctx)).zip(region.position(ctx))
    else {
        return false;
    };
    let is_single =
        |it: &Trait| matches!(it, Trait::Builtin(BuiltinTrait::SingleBlock) | Trait::ImplicitTerminator(_));
    let group = def.regions.get(index).or(def.regions.last());
    group.is_some_and(|group| matches!(group.constraint.predicate, Expr::Bool(true)))
        && !def.traits.iter().any(is_single)
        && !def.flags.has(Flags::NO_TERMINATOR)
        && !region.is_graph(ctx)
}
