//! Putting a body in the place of a call.

use odsgen_ir::LocKind;
use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::body::{Body, hooks_of, return_of};

/// The most frames in a location. A longer stack starts anew, so that printing it and reading it back stay possible.
const MAX_FRAMES: usize = 64;

/// Makes call-site locations, and knows how many frames each has.
#[derive(Default)]
pub(super) struct CallStacks(FxHashMap<Loc, usize>);

impl CallStacks {
    fn frames(&mut self, ctx: &Context, loc: Loc) -> usize {
        let &LocKind::CallSite { callee, caller } = loc.kind(ctx) else { return 1 };
        if let Some(&known) = self.0.get(&loc) {
            return known;
        }
        let frames = self.frames(ctx, callee).saturating_add(self.frames(ctx, caller));
        self.0.insert(loc, frames);
        frames
    }

    fn called_at(&mut self, ctx: &Context, callee: Loc, caller: Loc) -> Loc {
        let frames = self.frames(ctx, callee).saturating_add(self.frames(ctx, caller));
        if caller == Loc::UNKNOWN || frames > MAX_FRAMES {
            callee
        } else {
            Loc::call_site(ctx, callee, caller)
        }
    }
}

/// Replaces `call` by `body`. If that `moves`, the callee is erased. Gives `None`, with nothing changed, if a
/// dialect lacks a conversion or a jump that this needs.
pub(super) fn splice(
    ctx: &mut Context,
    call: Op,
    body: &Body,
    moves: bool,
    stacks: &mut CallStacks,
) -> Option<()> {
    let (loc, types) = (call.loc(ctx), body.callee.return_types(ctx).to_vec());
    // These hold the conversions of the arguments and of the results, and are in no region until all is certain.
    let (before, after) = (Block::new(ctx, &[], loc), Block::new(ctx, &types, loc));
    let Some((arguments, results)) = prepare(ctx, call, body, before, after) else {
        [before, after].into_iter().for_each(|block| block.erase(ctx));
        return None;
    };
    let region = if moves { body.region } else { Region::new(ctx) };
    if !moves {
        body.region.clone_to(ctx, region, &mut Mapping::default());
    }
    relocate(ctx, region, loc, stacks);
    let entry = region.entry(ctx).expect("a body has a block");
    call.replace_all_uses_with(ctx, &results);
    let b = &mut Builder::before(ctx, call);
    b.inline_block(before, &[]);
    if body.is_straight {
        let end = return_of(entry, b).expect("a straight body returns");
        b.inline_block(entry, &arguments);
        let returned = end.forwarded_operands(b, None).to_vec();
        end.erase(b);
        b.inline_block(after, &returned);
    } else {
        join_blocks(b, call, body, region, &arguments, after);
    }
    call.erase(b);
    if moves {
        body.callee.erase(b);
    }
    Some(())
}

/// The values that stand for the callee's arguments, and for the call's results.
fn prepare(
    ctx: &mut Context,
    call: Op,
    body: &Body,
    before: Block,
    after: Block,
) -> Option<(Vec<Value>, Vec<Value>)> {
    let passed = call.cast::<DynCallLike>(ctx)?.arg_operands(ctx).to_vec();
    let taken = body.region.arguments(ctx).to_vec();
    let (returned, results) = (after.arguments(ctx).to_vec(), call.results(ctx).to_vec());
    let agrees = |end: DynRegionTerminator| {
        end.forwarded_operands(ctx, None).iter().map(|value| value.ty(ctx)).eq(after.argument_types(ctx))
    };
    body.region.blocks(ctx).filter_map(|block| return_of(block, ctx)).all(agrees).then_some(())?;
    let (hooks, callee_hooks) = (hooks_of(call, ctx)?, hooks_of(*body.callee, ctx)?);
    let b = &mut Builder::before(ctx, call);
    if !body.is_straight {
        let jump = callee_hooks?.branch;
        b.at_end_of(before, |b| jump(b, after, &returned))?.erase(b);
    }
    let mut convert = |block, values: &[Value], like: &[Value]| {
        let one = |(&value, like): (&Value, &Value)| match like.ty(b) {
            ty if ty == value.ty(b) => Some(value),
            ty => b.at_end_of(block, |b| (hooks?.convert)(b, value, ty)),
        };
        (values.len() == like.len()).then(|| values.iter().zip(like).map(one).collect::<Option<Vec<_>>>())?
    };
    Some((convert(before, &passed, &taken)?, convert(after, &returned, &results)?))
}

/// Splits the block of the call, and puts the blocks of `region` between the halves. `after` starts the second.
fn join_blocks(b: &mut Builder, call: Op, body: &Body, region: Region, arguments: &[Value], after: Block) {
    let (head, home) = call.parent_block(b).zip(call.parent_region(b)).expect("a call is in a function");
    let hooks = hooks_of(*body.callee, b).flatten().expect("the jump has been tried");
    let tail = head.split_before(b, call);
    after.move_after(b, head);
    b.merge_blocks(tail, after, &[]);
    for end in region.blocks(b).filter_map(|block| return_of(block, b)).collect::<Vec<_>>() {
        let returned = end.forwarded_operands(b, None).to_vec();
        (hooks.branch)(&mut Builder::before(b, *end), after, &returned).expect("the jump has been tried");
        end.erase(b);
    }
    let entry = region.entry(b).expect("a body has a block");
    b.merge_blocks(entry, head, arguments);
    region.move_blocks_to(b, home, Some(after));
}

fn relocate(ctx: &mut Context, region: Region, call: Loc, stacks: &mut CallStacks) {
    let ops: Vec<_> = region.walk(ctx).collect();
    let regions = ops.iter().flat_map(|op| op.regions(ctx)).chain([&region]);
    let arguments: Vec<_> =
        regions.flat_map(|it| it.blocks(ctx)).flat_map(|block| block.arguments(ctx)).copied().collect();
    for op in ops {
        op.set_loc(ctx, stacks.called_at(ctx, op.loc(ctx), call));
    }
    for argument in arguments {
        argument.set_loc(ctx, stacks.called_at(ctx, argument.loc(ctx), call));
    }
}
