//! The ops that make a tensor from others, or take one apart.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{
    AssembleOp, ConcatenateOp, ConvertOp, DisassembleOp, ReinterpretMapOp, ReorderCOOOp,
    SparseTensorEncodingAttr, SparseTensorType, StageWithSortSparseOp,
};

impl Verify for AssembleOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let tensor = SparseTensorType::of(ctx, self.result(ctx));
        ensure!(!tensor.shape.contains(&DYNAMIC), self.error(ctx, "needs a result of static shape"));
        check_buffers(ctx, *self, tensor, self.levels(ctx), self.values(ctx))
    }
}

impl Verify for DisassembleOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (levels, values) = (self.ret_levels(ctx), self.ret_values(ctx));
        let returned = levels.iter().chain([&values]).map(|buffer| buffer.ty(ctx));
        ensure!(
            self.operand_types(ctx).skip(1).eq(returned),
            self.error(ctx, "must return buffers of the types that it is given")
        );
        check_buffers(ctx, *self, SparseTensorType::of(ctx, self.tensor(ctx)), levels, values)
    }
}

/// Fails unless these are the buffers that store `tensor`.
fn check_buffers(
    ctx: &Context,
    op: Op,
    tensor: SparseTensorType,
    levels: &[Value],
    values: Value,
) -> Result<()> {
    let encoding = tensor.encoding;
    if let Some((start, last)) = encoding.aos_coo_start(ctx).zip(levels.last()) {
        let columns = encoding.lvl_rank(ctx) - start;
        ensure!(
            matches!(last.ty(ctx).shape(ctx), Some(&[_, width]) if width == columns as i64),
            op.error(ctx, format!("needs a matrix of {columns} columns for the trailing coordinate list"))
        );
    }
    let (needed, given) = (encoding.overhead_types(ctx).count(), levels.len());
    ensure!(
        needed == given,
        op.error(
            ctx,
            format!("has {given} buffer(s) of positions and coordinates, but the encoding has {needed}")
        )
    );
    let elements = encoding.overhead_types(ctx).chain([tensor.element]);
    for (index, (buffer, element)) in levels.iter().chain([&values]).zip(elements).enumerate() {
        ensure!(
            buffer.ty(ctx).element_type(ctx) == Some(element),
            op.error(ctx, format!("needs elements of type `{}` in buffer #{index}", element.display(ctx)))
        );
    }
    Ok(())
}

impl Verify for ConvertOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (from, to) = (shape(ctx, self.source(ctx)), shape(ctx, self.dest(ctx)));
        ensure!(from.len() == to.len(), self.error(ctx, "cannot change the rank"));
        ensure!(
            !encoding(ctx, self.dest(ctx)).is_some_and(|encoding| encoding.is_slice(ctx)),
            self.error(ctx, "cannot give a slice")
        );
        for (dim, (from, &to)) in from.iter().zip(to).enumerate() {
            ensure!(
                to == DYNAMIC || to == *from,
                self.error(ctx, format!("must keep the size of dimension {dim}, or make it dynamic"))
            );
        }
        Ok(())
    }
}

impl StageWithSortSparseOp for ConvertOp {
    fn needs_extra_sort(self, ctx: &Context) -> bool {
        let source = self.source(ctx);
        let Some(dest) = sorted_encoding(ctx, self.dest(ctx)) else { return false };
        let is_sorted = encoding(ctx, source).is_none_or(|encoding| encoding.is_all_ordered(ctx));
        // The entries of a constant can be put in order at compile time.
        let is_listed =
            source.constant(ctx).is_some_and(|it| matches!(it.kind(ctx), AttrKind::SparseElements { .. }));
        !(is_sorted && has_map_of(ctx, source, dest) || is_listed)
    }
}

impl Verify for ConcatenateOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (inputs, result) = (self.inputs(ctx), shape(ctx, self.result(ctx)));
        ensure!(inputs.len() >= 2, self.error(ctx, "needs at least two inputs"));
        let (joined, rank) = (self.dimension(ctx) as usize, result.len());
        ensure!(
            joined < rank,
            self.error(ctx, format!("joins along dimension {joined}, but the rank is {rank}"))
        );
        for (index, &input) in inputs.iter().enumerate() {
            let fault = |what| self.error(ctx, format!("needs input #{index} to have {what}"));
            ensure!(input.ty(ctx).has_static_shape(ctx), fault("a static shape"));
            ensure!(shape(ctx, input).len() == rank, fault("the rank of the result"));
        }
        for (dim, &size) in result.iter().enumerate() {
            let mut sizes = inputs.iter().map(|&input| i128::from(shape(ctx, input)[dim]));
            let fits = |needed| size == DYNAMIC || i128::from(size) == needed;
            if dim == joined {
                let sum = sizes.sum();
                ensure!(
                    fits(sum),
                    self.error(ctx, format!("must give dimension {dim} the inputs' total size, {sum}"))
                );
            } else {
                ensure!(
                    sizes.next().is_some_and(|first| fits(first) && sizes.all(|other| other == first)),
                    self.error(
                        ctx,
                        format!("needs all sizes to be equal in dimension {dim}, which is not joined")
                    )
                );
            }
        }
        Ok(())
    }
}

impl StageWithSortSparseOp for ConcatenateOp {
    fn needs_extra_sort(self, ctx: &Context) -> bool {
        sorted_encoding(ctx, self.result(ctx)).is_some_and(|result| {
            let appends = self.dimension(ctx) == 0 && result.map(ctx).is_identity();
            !(appends && self.inputs(ctx).iter().all(|&input| has_map_of(ctx, input, result)))
        })
    }
}

impl Verify for ReinterpretMapOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let [from, to] = [self.source(ctx), self.dest(ctx)].map(|value| SparseTensorType::of(ctx, value));
        ensure!(
            from.encoding.lvl_types(ctx) == to.encoding.lvl_types(ctx),
            self.error(ctx, "cannot change the level types")
        );
        check_same_elements(ctx, *self, from, to)?;
        ensure!(
            from.lvl_shape(ctx) == to.lvl_shape(ctx),
            self.error(ctx, "cannot change the sizes of the levels")
        );
        Ok(())
    }
}

impl Verify for ReorderCOOOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let [from, to] =
            [self.input_coo(ctx), self.result_coo(ctx)].map(|value| SparseTensorType::of(ctx, value));
        ensure!(
            from.encoding.is_coo(ctx) && to.encoding.is_coo(ctx),
            self.error(
                ctx,
                "works on coordinate lists only: a compressed level, then singletons, the last unique"
            )
        );
        ensure!(
            has_map_of(ctx, self.input_coo(ctx), to.encoding),
            self.error(ctx, "cannot change the map from dimensions to levels")
        );
        check_same_elements(ctx, *self, from, to)
    }
}

fn check_same_elements(ctx: &Context, op: Op, from: SparseTensorType, to: SparseTensorType) -> Result<()> {
    let pairs = from.buffer_elements(ctx).into_iter().zip(to.buffer_elements(ctx));
    for ((from, to), what) in pairs.zip(["positions", "coordinates", "elements"]) {
        ensure!(from == to, op.error(ctx, format!("cannot change the type of the {what}")));
    }
    Ok(())
}

fn shape(ctx: &Context, tensor: Value) -> &[i64] {
    tensor.ty(ctx).shape(ctx).unwrap_or_default()
}

fn encoding(ctx: &Context, tensor: Value) -> Option<SparseTensorEncodingAttr> {
    Some(SparseTensorType::new(ctx, tensor.ty(ctx))?.encoding)
}

/// The encoding of a tensor whose elements must be inserted in order.
fn sorted_encoding(ctx: &Context, tensor: Value) -> Option<SparseTensorEncodingAttr> {
    encoding(ctx, tensor).filter(|encoding| encoding.is_all_ordered(ctx) && !encoding.is_all_dense(ctx))
}

/// Whether a tensor, which may be dense, orders its elements as `other` does.
fn has_map_of(ctx: &Context, tensor: Value, other: SparseTensorEncodingAttr) -> bool {
    let map = other.map(ctx);
    encoding(ctx, tensor).map_or_else(|| map.is_identity(), |encoding| encoding.map(ctx) == map)
}
