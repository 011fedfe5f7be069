//! What sparse_tensor's ops simplify to.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{
    ConvertOp, CrdTransDirectionKind, CrdTranslateOp, GetStorageSpecifierOp, IterateOp, LvlOp,
    ReinterpretMapOp, ReorderCOOOp, SetStorageSpecifierOp, SparseTensorType, hooks,
};

impl MaterializeConstant for hooks::Dialect {
    fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::materialize(b, value, ty)
    }
}

/// Folds to `source` if that has the type of `result`.
fn unless_retyped(ctx: &Context, source: Value, result: Value) -> Option<Folded> {
    (source.ty(ctx) == result.ty(ctx)).then(|| source.into())
}

impl Fold for ConvertOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        unless_retyped(ctx, self.source(ctx), self.dest(ctx))
    }
}

impl Fold for ReorderCOOOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        unless_retyped(ctx, self.input_coo(ctx), self.result_coo(ctx))
    }
}

impl Fold for ReinterpretMapOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let (source, dest) = (self.source(ctx), self.dest(ctx));
        unless_retyped(ctx, source, dest)
            .or_else(|| unless_retyped(ctx, source.defined_by::<Self>(ctx)?.source(ctx), dest))
    }
}

impl Fold for LvlOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let level = usize::try_from(self.constant_lvl_index(ctx)?).ok()?;
        let size = *SparseTensorType::of(ctx, self.source(ctx)).lvl_shape(ctx).get(level)?;
        (size != DYNAMIC).then(|| Attr::int(ctx, Type::INDEX, size).into())
    }
}

/// A permutation only moves the coordinates, and a translation undoes the opposite one.
impl Fold for CrdTranslateOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let (inputs, map) = (self.in_crds(ctx), self.encoder(ctx).map(ctx));
        if map.is_permutation() {
            let permutation = match self.direction(ctx) {
                CrdTransDirectionKind::Dim2lvl => &*map,
                CrdTransDirectionKind::Lvl2dim => &map.inverse_permutation()?,
            };
            return permutation.results.iter().map(|expr| Some(inputs[expr.as_dim()? as usize])).collect();
        }
        let earlier = inputs.first()?.defined_by::<Self>(ctx)?;
        let is_undone = earlier.direction(ctx) != self.direction(ctx)
            && earlier.encoder(ctx).map(ctx) == map
            && earlier.out_crds(ctx) == inputs;
        is_undone.then(|| earlier.in_crds(ctx).iter().copied().collect())
    }
}

/// A field is what it was last set to.
impl Fold for GetStorageSpecifierOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        let setter = |specifier: Value| specifier.defined_by::<SetStorageSpecifierOp>(ctx);
        let chain = || std::iter::successors(setter(self.specifier(ctx)), |set| setter(set.specifier(ctx)));
        // In a graph region the chain may be a ring: a second walk at half the pace is then caught up with.
        let mut slower = chain().flat_map(|set| [*set, *set]);
        let mut sets =
            chain().enumerate().take_while(|&(step, set)| slower.next() != Some(*set) || step == 0);
        let field = (self.specifier_kind(ctx), self.level(ctx));
        let (_, set) = sets.find(|(_, set)| (set.specifier_kind(ctx), set.level(ctx)) == field)?;
        Some(set.value(ctx).into())
    }
}

/// Drops a coordinate that the body does not use.
impl Canonicalize for IterateOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let used = self.used_levels(rw);
        let (position, level) =
            used.members().enumerate().find(|&(position, _)| self.crds(rw)[position].is_unused(rw))?;
        let (body, carried) = (self.region(rw).entry(rw)?, self.results(rw).len());
        body.erase_argument(rw, carried + position);
        self.set_crd_used_lvls(rw, (used.0 & !(1 << level)) as i64);
        Some(())
    }
}
