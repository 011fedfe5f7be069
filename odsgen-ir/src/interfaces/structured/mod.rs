//! Structured ops: loop nests that are described by a map from the loops to the indices of each operand.
//!
//! The functions here are the parts of other hooks that all such ops share.

mod syntax;
mod verify;

use smallvec::SmallVec;

pub use crate::ods::LoopKind;
pub use syntax::*;

use super::{DestinationStyle, DynDestinationStyle, Effect, EffectKind, Speculatability};
use crate::{
    AffineMap, Attr, Block, Context, DYNAMIC, Op, Shape, Type, TypeKind, TypeList, Value, interface,
};

/// The kind of each loop, outermost first.
pub type LoopKinds = SmallVec<[LoopKind; 16]>;

interface! {
    /// An op that runs its one block at every point of a loop nest. The block takes an element of each operand,
    /// and its terminator gives an element for each destination. The destinations are the last operands.
    pub trait Structured for Op: DestinationStyle {
        /// An affine map attribute for each operand, from the loops to its indices.
        fn operand_maps(self, ctx: &Context) -> &[Attr];
        /// The kind of each loop.
        fn loop_kinds(self, ctx: &Context) -> LoopKinds;
    }
    pub struct DynStructured(DynDestinationStyle) = "mlir::StructuredOpInterface" as StructuredOpInterface;
    verify_regions = verify::verify;
}

/// These take the op to be valid.
impl DynStructured {
    /// The operands before the destinations.
    pub fn inputs(self, ctx: &Context) -> &[Value] {
        let operands = self.operands(ctx);
        &operands[..operands.len() - self.outputs(ctx).len()]
    }

    /// The destinations.
    pub fn outputs(self, ctx: &Context) -> &[Value] {
        self.dps_inits(ctx)
    }

    /// The map of each operand.
    pub fn indexing_maps(self, ctx: &Context) -> SmallVec<[&AffineMap; 4]> {
        self.operand_maps(ctx).iter().filter_map(|map| map.as_affine_map(ctx)).collect()
    }

    /// The block that computes one point.
    #[track_caller]
    pub fn body(self, ctx: &Context) -> Block {
        self.region(ctx, 0).entry(ctx).expect("a structured op has a block")
    }

    /// What that block gives for each destination.
    pub fn yielded(self, ctx: &Context) -> &[Value] {
        self.body(ctx).last_op(ctx).map_or(&[], |last| last.operands(ctx))
    }

    /// For each loop, the first operand and dimension that it indexes alone, whose size is its trip count.
    pub fn loop_sources(self, ctx: &Context) -> impl Iterator<Item = (Value, usize)> {
        sources(&self.indexing_maps(ctx), self.loop_kinds(ctx).len())
            .into_iter()
            .flatten()
            .map(move |(operand, dimension)| (self.operand(ctx, operand), dimension))
    }

    /// The trip count of each loop, which may be [`DYNAMIC`].
    pub fn loop_sizes(self, ctx: &Context) -> Shape {
        let size = |(operand, dimension): (Value, usize)| {
            operand_shape(ctx, operand.ty(ctx)).get(dimension).copied().unwrap_or(DYNAMIC)
        };
        self.loop_sources(ctx).map(size).collect()
    }
}

/// For each loop, the positions of the first operand and dimension that it indexes alone.
fn sources(maps: &[&AffineMap], loops: usize) -> SmallVec<[Option<(usize, usize)>; 8]> {
    let mut sources = SmallVec::<[Option<_>; 8]>::from_elem(None, loops);
    for (operand, map) in maps.iter().enumerate() {
        for (dimension, result) in map.results.iter().enumerate() {
            if let Some(source) = result.as_dim().and_then(|it| sources.get_mut(it as usize)) {
                source.get_or_insert((operand, dimension));
            }
        }
    }
    sources
}

/// Whether an operand of this type is indexed. Any other, even a vector, is one element.
pub fn is_indexed(ctx: &Context, ty: Type) -> bool {
    matches!(ty.kind(ctx), TypeKind::Tensor { .. } | TypeKind::MemRef { .. })
}

/// The sizes that the loops index in an operand of this type.
pub fn operand_shape(ctx: &Context, ty: Type) -> &[i64] {
    ty.shape(ctx).filter(|_| is_indexed(ctx, ty)).unwrap_or_default()
}

/// The type of the block argument for an operand of this type.
pub fn argument_type(ctx: &Context, ty: Type) -> Type {
    if is_indexed(ctx, ty) { ty.element_type_or_self(ctx) } else { ty }
}

/// The types of the block's arguments for these operands.
pub fn argument_types(ctx: &Context, operands: &[Value]) -> TypeList {
    operands.iter().map(|operand| argument_type(ctx, operand.ty(ctx))).collect()
}

/// The types of the results for these destinations.
pub fn result_types(ctx: &Context, outputs: &[Value]) -> TypeList {
    outputs.iter().map(|output| output.ty(ctx)).filter(|ty| ty.is_tensor(ctx)).collect()
}

/// Reports that the op reads each buffer whose element its block uses, and writes those that are destinations.
pub fn memory_effects(op: Op, ctx: &Context, effect: &mut dyn FnMut(Effect)) {
    let Some(op) = op.cast::<DynStructured>(ctx) else { return };
    let (inputs, arguments) = (op.inputs(ctx).len(), op.region(ctx, 0).arguments(ctx));
    for (index, &operand) in op.operands(ctx).iter().enumerate() {
        if !operand.ty(ctx).is_memref(ctx) {
            continue;
        }
        if arguments.get(index).is_none_or(|argument| !argument.is_unused(ctx)) {
            effect(Effect::new(EffectKind::Read).on(operand));
        }
        if index >= inputs {
            effect(Effect::new(EffectKind::Write).on(operand));
        }
    }
}

/// An op on tensors is as safe as its block. One on buffers never is.
pub fn speculatability(op: Op, ctx: &Context) -> Speculatability {
    match op.cast::<DynDestinationStyle>(ctx) {
        Some(op) if op.has_pure_tensor_semantics(ctx) => Speculatability::IfNestedOpsAre,
        _ => Speculatability::No,
    }
}
