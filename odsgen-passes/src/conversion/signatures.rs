//! The values that an op only passes on, and whose types can thus change with no pattern of its own.

use odsgen_ir::prelude::*;
use rustc_hash::FxHashSet;

use super::TypeConverter;

/// Some of the values in and around an op.
#[derive(Default)]
pub(super) struct Passed {
    /// Whether each operand is among them.
    pub(super) operands: Vec<bool>,
    /// The results and block arguments among them.
    pub(super) values: FxHashSet<Value>,
    /// The blocks of those arguments.
    pub(super) blocks: Vec<Block>,
}

fn blocks_in(op: Op, ctx: &Context) -> impl Iterator<Item = Block> {
    op.regions(ctx).iter().flat_map(|region| region.blocks(ctx))
}

impl Passed {
    pub(super) fn everything(op: Op, ctx: &Context) -> Self {
        let blocks: Vec<_> = blocks_in(op, ctx).collect();
        let values =
            op.results(ctx).iter().chain(blocks.iter().flat_map(|block| block.arguments(ctx))).copied();
        Self { operands: vec![true; op.operands(ctx).len()], values: values.collect(), blocks }
    }

    /// What an op passes on, by its interfaces. A condition, a bound or a counter is not among that.
    pub(super) fn by(op: Op, ctx: &Context, types: &TypeConverter) -> Option<Self> {
        let is_function_value = || {
            op.constant_value(ctx).is_some_and(|value| value.as_symbol_ref(ctx).is_some())
                && op.result_types(ctx).all(|ty| ty.as_function(ctx).is_some())
        };
        if op.is::<DynFunctionLike>(ctx) || op.is::<DynCallLike>(ctx) || is_function_value() {
            return Some(Self::everything(op, ctx));
        }
        let mut this = Self::default();
        let mut lists = Vec::new();
        if let Some(branch) = op.cast::<DynBranchLike>(ctx) {
            lists = branch.all_successor_operands(ctx);
            for (index, &block) in op.successors(ctx).iter().enumerate() {
                this.values.extend(block.arguments(ctx).iter().skip(branch.produced_operands(ctx, index)));
                this.blocks.push(block);
            }
        } else if let Some(branch) = op.cast::<DynRegionBranch>(ctx) {
            this.blocks.extend(blocks_in(op, ctx));
            branch.successor_regions(ctx, BranchPoint::Entry, &mut |to, inputs| {
                lists.push(branch.entry_operands(ctx, to));
                this.values.extend(inputs);
            });
            for &block in &this.blocks {
                this.values.extend(if block.is_entry(ctx) { &[] } else { block.arguments(ctx) });
                if let Some(end) = block.last_op(ctx).filter(|end| end.is::<DynRegionTerminator>(ctx)) {
                    branch.successor_regions(ctx, BranchPoint::Terminator(end), &mut |_, inputs| {
                        this.values.extend(inputs)
                    });
                }
            }
        } else {
            lists = forwarded(op.cast(ctx)?, ctx, types)?;
        }
        this.operands = vec![false; op.operands(ctx).len()];
        for positions in lists
            .into_iter()
            .filter(|list| !list.is_empty())
            .filter_map(|list| op.operand_positions(ctx, list))
        {
            this.operands[positions].fill(true);
        }
        Some(this)
    }

    pub(super) fn are_converted(&self, op: Op, ctx: &Context, types: &TypeConverter) -> bool {
        let operands = op.operands(ctx).iter().zip(&self.operands).filter(|it| *it.1).map(|it| it.0);
        let signature =
            op.cast::<DynFunctionLike>(ctx).map(|it| [it.argument_types(ctx), it.return_types(ctx)]);
        let declared = signature.into_iter().flatten().flatten().copied();
        operands
            .chain(&self.values)
            .map(|value| value.ty(ctx))
            .chain(declared)
            .all(|ty| types.is_legal(ctx, ty))
    }
}

/// The lists of operands that a terminator passes to places that are converted already.
fn forwarded<'c>(
    end: DynRegionTerminator,
    ctx: &'c Context,
    types: &TypeConverter,
) -> Option<Vec<&'c [Value]>> {
    let (parent, mut lists) = (end.parent_op(ctx)?, Vec::new());
    if let Some(callable) = parent.cast::<DynCallable>(ctx) {
        let is_converted = callable.return_types(ctx).iter().all(|&ty| types.is_legal(ctx, ty));
        lists.extend(is_converted.then(|| end.forwarded_operands(ctx, None)));
    } else {
        parent.cast::<DynRegionBranch>(ctx)?.successor_regions(
            ctx,
            BranchPoint::Terminator(*end),
            &mut |to, inputs| {
                lists.extend(types.are_legal(ctx, inputs).then(|| end.forwarded_operands(ctx, to)));
            },
        );
    }
    Some(lists)
}
