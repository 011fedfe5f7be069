//! Slices: boxes of elements, given by offsets, sizes and strides.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{plus, shape, show, times};

/// Whether leaving out some entries of `full` that are `droppable` gives `reduced`.
pub fn is_reduction<T: PartialEq>(full: &[T], reduced: &[T], droppable: impl Fn(&T) -> bool) -> bool {
    let mut reduced = reduced.iter().peekable();
    full.iter().all(|entry| reduced.next_if(|next| *next == entry).is_some() || droppable(entry))
        && reduced.next().is_none()
}

/// Checks that `part` has the type of the op's slice of `whole`, and that the slice is within `whole`.
pub fn verify(ctx: &Context, op: impl OffsetSizeStride, whole: Value, part: Value) -> Result<()> {
    let [offsets, sizes, strides] =
        [op.mixed_offsets(ctx), op.mixed_sizes(ctx), op.mixed_strides(ctx)].map(|list| list.constants);
    let op = op.base();
    super::same_elements(ctx, op, whole, part)?;
    if !is_reduction(sizes, shape(ctx, part), |&size| size == 1) {
        let (sizes, part) = (show(sizes), show(shape(ctx, part)));
        return Err(op.error(
            ctx,
            format!("has the sizes {sizes}, and dropping ones from those does not give {part}"),
        ));
    }
    overrun(shape(ctx, whole), [offsets, sizes, strides]).map_or(Ok(()), |(dim, position)| {
        let extent = shape(ctx, whole)[dim];
        Err(op.error(ctx, format!("reaches position {position} of dimension {dim}, whose size is {extent}")))
    })
}

/// A dimension whose end a slice is known to pass, and the position that it reaches there.
pub fn overrun(extents: &[i64], [offsets, sizes, strides]: [&[i64]; 3]) -> Option<(usize, i64)> {
    extents.iter().enumerate().filter(|&(_, &extent)| extent != DYNAMIC).find_map(|(dim, &extent)| {
        let span = if strides[dim] == DYNAMIC { DYNAMIC } else { times(plus(sizes[dim], -1), strides[dim]) };
        // A dynamic position is the least integer, so it is never past the end.
        [offsets[dim], plus(offsets[dim], span)].into_iter().find(|&it| it >= extent).map(|it| (dim, it))
    })
}

/// An entry with a constant operand written out, unless that is negative.
pub fn written_out(ctx: &Context, entry: Mixed) -> Mixed {
    match entry {
        Mixed::Dynamic(value) => value.constant_i64(ctx).filter(|&it| it >= 0).map_or(entry, Mixed::Static),
        Mixed::Static(_) => entry,
    }
}

/// The offsets, sizes and strides of a slice.
#[derive(PartialEq)]
pub struct Lists {
    pub constants: [Vec<i64>; 3],
    operands: [Vec<Value>; 3],
}

impl Lists {
    /// The lists of an op, with what `change` makes of each entry, given the positions of its list and in it.
    pub fn mapped(
        ctx: &Context,
        op: impl OffsetSizeStride,
        change: impl Fn(usize, usize, Mixed) -> Mixed,
    ) -> Self {
        let lists = [op.mixed_offsets(ctx), op.mixed_sizes(ctx), op.mixed_strides(ctx)];
        let [offsets, sizes, strides] = [0, 1, 2].map(|list| {
            Mixed::split(
                &lists[list].iter().enumerate().map(|(dim, it)| change(list, dim, it)).collect::<Vec<_>>(),
            )
        });
        Self { constants: [offsets.0, sizes.0, strides.0], operands: [offsets.1, sizes.1, strides.1] }
    }

    pub fn of(ctx: &Context, op: impl OffsetSizeStride) -> Self {
        Self::mapped(ctx, op, |_, _, entry| entry)
    }

    pub fn written_out(ctx: &Context, op: impl OffsetSizeStride) -> Self {
        Self::mapped(ctx, op, |_, _, entry| written_out(ctx, entry))
    }

    /// Whether the slice may be within this shape. If not, writing it out shows a fault that only matters if it runs.
    pub fn fits(&self, extents: &[i64]) -> bool {
        overrun(extents, self.constants.each_ref().map(Vec::as_slice)).is_none()
    }

    /// Makes them those of an op whose operands are single ones, and then these lists.
    pub fn store_in(&self, ctx: &mut Context, op: Op) {
        let singles = op.def(ctx).map_or(0, |def| def.operands.len() - 3);
        op.splice_operands(ctx, singles..op.operands(ctx).len(), &self.operands.concat());
        let lengths = std::iter::repeat_n(1, singles).chain(self.operands.iter().map(|it| it.len() as i32));
        op.set_attr(ctx, "operandSegmentSizes", Attr::dense_array(ctx, &lengths.collect::<Vec<_>>()));
        for (name, list) in
            ["static_offsets", "static_sizes", "static_strides"].into_iter().zip(&self.constants)
        {
            op.set_attr(ctx, name, Attr::dense_array(ctx, list));
        }
    }
}

/// Folds a slice of all of its first operand to that.
pub fn fold_whole(ctx: &Context, op: impl OffsetSizeStride) -> Option<Folded> {
    let (source, ty) = (op.base().operand(ctx, 0), op.base().result(ctx, 0).ty(ctx));
    let all_are = |list: MixedList, wanted| list.constants.iter().all(|&it| it == wanted);
    let is_whole = all_are(op.mixed_offsets(ctx), 0) && all_are(op.mixed_strides(ctx), 1);
    (is_whole && source.ty(ctx) == ty && ty.has_static_shape(ctx)).then(|| source.into())
}

/// Implements the slice interface for ops that have an offset, size and stride for each dimension of an operand.
macro_rules! slices_of {
    ($($op:ty: $whole:ident),*) => {$(
        impl OffsetSizeStride for $op {
            fn list_lengths(self, ctx: &Context) -> [usize; 3] {
                [$crate::shaped::shape(ctx, self.$whole(ctx)).len(); 3]
            }
        }
    )*};
}
pub(crate) use slices_of;
