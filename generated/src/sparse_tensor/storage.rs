//! The ops that look at a tensor's storage, or fill it.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::StorageSpecifierKind::{self, DimOffset, DimStride, PosMemSize, ValMemSize};
use super::{
    CompressOp, CrdTransDirectionKind, CrdTranslateOp, GetStorageSpecifierOp, LevelFormat, LevelType, LvlOp,
    PushBackOp, SetStorageSpecifierOp, SortOp, SparseTensorEncodingAttr, SparseTensorType,
    StorageSpecifierType, ToCoordinatesBufferOp, ToCoordinatesOp, ToPositionsOp, ToSliceOffsetOp,
    ToSliceStrideOp, ToValuesOp,
};

impl InferResultTypes for ToPositionsOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let tensor = SparseTensorType::of(ctx, self.tensor(ctx));
        find_level(ctx, *self, tensor.encoding, self.level(ctx))?;
        Ok(vec![buffer_type(ctx, tensor, tensor.encoding.pos_type(ctx), None)])
    }
}

impl InferResultTypes for ToCoordinatesOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let (tensor, level) = (SparseTensorType::of(ctx, self.tensor(ctx)), self.level(ctx));
        find_level(ctx, *self, tensor.encoding, level)?;
        let is_interleaved = tensor.encoding.aos_coo_start(ctx).is_some_and(|start| start as i64 <= level);
        let rank = tensor.encoding.batch_lvl_rank(ctx) + 1;
        let layout = is_interleaved.then(|| Attr::strided(ctx, &vec![DYNAMIC; rank], DYNAMIC));
        Ok(vec![buffer_type(ctx, tensor, tensor.encoding.crd_type(ctx), layout)])
    }
}

impl InferResultTypes for ToCoordinatesBufferOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let tensor = SparseTensorType::of(ctx, self.tensor(ctx));
        ensure!(
            tensor.encoding.aos_coo_start(ctx).is_some(),
            self.error(ctx, "needs a tensor with a coordinate list: singleton levels that are not `soa`")
        );
        Ok(vec![buffer_type(ctx, tensor, tensor.encoding.crd_type(ctx), None)])
    }
}

impl InferResultTypes for ToValuesOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let tensor = SparseTensorType::of(ctx, self.tensor(ctx));
        Ok(vec![buffer_type(ctx, tensor, tensor.element, None)])
    }
}

/// A memref with a row of unknown length for each batch.
fn buffer_type(ctx: &Context, tensor: SparseTensorType, element: Type, layout: Option<Attr>) -> Type {
    let mut shape = tensor.lvl_shape(ctx);
    shape.truncate(tensor.encoding.batch_lvl_rank(ctx));
    shape.push(DYNAMIC);
    Type::memref_with(ctx, &shape, element, layout, None)
}

fn find_level(ctx: &Context, op: Op, encoding: SparseTensorEncodingAttr, level: i64) -> Result<LevelType> {
    usize::try_from(level).ok().and_then(|level| encoding.level(ctx, level)).ok_or_else(|| {
        op.error(ctx, format!("asks for level {level}, but the level rank is {}", encoding.lvl_rank(ctx)))
    })
}

impl LvlOp {
    /// The level that it measures, if that is a constant.
    pub fn constant_lvl_index(self, ctx: &Context) -> Option<i64> {
        self.index(ctx).constant_i64(ctx)
    }
}

impl Verify for LvlOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if let Some(level) = self.constant_lvl_index(ctx) {
            find_level(ctx, *self, SparseTensorType::of(ctx, self.source(ctx)).encoding, level)?;
        }
        Ok(())
    }
}

/// Only a constant level is known to exist.
impl Speculatable for LvlOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        if self.constant_lvl_index(ctx).is_some() { Speculatability::Yes } else { Speculatability::No }
    }
}

impl Verify for CrdTranslateOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (dims, levels) = (self.encoder(ctx).dim_rank(ctx), self.encoder(ctx).lvl_rank(ctx));
        let (taken, given) = match self.direction(ctx) {
            CrdTransDirectionKind::Dim2lvl => (dims, levels),
            CrdTransDirectionKind::Lvl2dim => (levels, dims),
        };
        ensure!(
            self.in_crds(ctx).len() == taken && self.out_crds(ctx).len() == given,
            self.error(
                ctx,
                format!("must take {taken} coordinate(s) and give {given}, to match the encoding")
            )
        );
        Ok(())
    }
}

impl Verify for ToSliceOffsetOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_dimension(ctx, *self, self.slice(ctx), self.dim(ctx))
    }
}

impl Verify for ToSliceStrideOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_dimension(ctx, *self, self.slice(ctx), self.dim(ctx))
    }
}

fn check_dimension(ctx: &Context, op: Op, slice: Value, dim: i64) -> Result<()> {
    let rank = SparseTensorType::of(ctx, slice).shape.len() as i64;
    ensure!(
        (0..rank).contains(&dim),
        op.error(ctx, format!("asks for dimension {dim}, but the rank is {rank}"))
    );
    Ok(())
}

impl Verify for GetStorageSpecifierOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_field(ctx, *self, self.specifier(ctx), self.specifier_kind(ctx), self.level(ctx))
    }
}

impl Verify for SetStorageSpecifierOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_field(ctx, *self, self.specifier(ctx), self.specifier_kind(ctx), self.level(ctx))
    }
}

/// Fails unless the specifier has such a field.
fn check_field(
    ctx: &Context,
    op: Op,
    specifier: Value,
    kind: StorageSpecifierKind,
    level: Option<i64>,
) -> Result<()> {
    let specifier: StorageSpecifierType = specifier.ty(ctx).cast(ctx).expect("the operand is a specifier");
    let encoding = specifier.encoding(ctx);
    let fault = match (kind, level) {
        (ValMemSize, None) => return Ok(()),
        (ValMemSize, Some(_)) => "takes no level for",
        (DimOffset | DimStride, _) if !encoding.is_slice(ctx) => "needs the specifier of a slice for",
        (_, None) => "needs a level for",
        (_, Some(level)) => match (kind, find_level(ctx, op, encoding, level)?.format) {
            (PosMemSize, LevelFormat::Singleton) => "needs a level that is not a singleton for",
            _ => return Ok(()),
        },
    };
    Err(op.error(ctx, format!("{fault} `{kind}`")))
}

impl Verify for PushBackOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let count = self.n(ctx).and_then(|n| n.constant_i64(ctx));
        ensure!(count.is_none_or(|count| count >= 1), self.error(ctx, "needs `n` to be at least 1"));
        Ok(())
    }
}

impl Verify for CompressOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let outer = SparseTensorType::of(ctx, self.tensor(ctx)).encoding.lvl_rank(ctx) - 1;
        ensure!(
            self.lvl_coords(ctx).len() == outer,
            self.error(ctx, format!("needs {outer} coordinate(s), one for each level but the last"))
        );
        Ok(())
    }
}

impl Verify for SortOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let keys = self.perm_map(ctx);
        ensure!(keys.dims > 0, self.error(ctx, "needs at least one dimension in `perm_map`"));
        ensure!(
            keys.is_permutation(),
            self.error(ctx, format!("needs a permutation as `perm_map`, not `{keys}`"))
        );
        let Some(rows) = self.n(ctx).constant_i64(ctx).map(i128::from) else { return Ok(()) };
        let check_length = |name, buffer: Value, needed| match buffer.ty(ctx).element_count(ctx) {
            Some(length) if i128::from(length) < needed => {
                Err(self.error(ctx, format!("needs {needed} elements in {name}, which has {length}")))
            }
            _ => Ok(()),
        };
        let columns = i128::from(keys.dims) + i128::from(self.ny(ctx).unwrap_or(0));
        check_length("`xy`", self.xy(ctx), rows * columns)?;
        self.ys(ctx).iter().try_for_each(|&buffer| check_length("one of `ys`", buffer, rows))
    }
}
