//! The types of views, for the builders, the verifiers and the folders. Each needs a source that has strides.

use std::ops::Range;

use odsgen_ir::ods::shapes_are_compatible;
use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, Shape};

use crate::shaped::{groups, plus, times};

/// The type with the elements and the memory space of `source`.
pub(super) fn view(ctx: &Context, source: Type, shape: &[i64], layout: Option<Attr>) -> Type {
    Type::memref_with(ctx, shape, source.element_type_or_self(ctx), layout, source.memory_space(ctx))
}

/// Whether a memref's layout gives each element the address that is its index, as `strided<[1]>` does too.
pub(super) fn is_identity(ctx: &Context, ty: Type) -> bool {
    ty.layout(ctx).is_none_or(
        |layout| matches!(layout.kind(ctx), AttrKind::Strided { strides, offset: 0 } if strides[..] == [1]),
    )
}

/// A view whose strides are worked out from those of `source`. The identity layout is kept.
fn restrided(
    ctx: &Context,
    source: Type,
    shape: &[i64],
    strides: impl FnOnce(&[i64]) -> Option<Shape>,
) -> Option<Type> {
    let layout = match is_identity(ctx, source) {
        false => {
            let (from, offset) = source.strides_and_offset(ctx)?;
            Some(Attr::strided(ctx, &strides(&from)?, offset))
        }
        true => None,
    };
    Some(view(ctx, source, shape, layout))
}

/// The result of a `collapse_shape`, unless a group is known not to be contiguous.
pub(super) fn collapsed(ctx: &Context, source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let sizes = source.shape(ctx)?;
    restrided(ctx, source, &groups::collapse(sizes, groups), |strides| {
        groups.iter().map(|group| merged_stride(&sizes[group.clone()], &strides[group.clone()])).collect()
    })
}

/// The stride of some dimensions as one, unless they are known not to be contiguous.
fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // A dimension of size one is never stepped along, and a dynamic one may be of that size.
    let inner = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let merged = if sizes[inner] == DYNAMIC && inner > 0 { DYNAMIC } else { strides[inner] };
    let mut expected = merged;
    for dim in (1..sizes.len()).rev() {
        expected = times(expected, sizes[dim]);
        if sizes[dim - 1] != 1 && !shapes_are_compatible(&[expected], &[strides[dim - 1]]) {
            return None;
        }
    }
    Some(merged)
}

/// The result of an `expand_shape`.
pub(super) fn expanded(ctx: &Context, source: Type, groups: &[Range<usize>], sizes: &[i64]) -> Option<Type> {
    restrided(ctx, source, sizes, |from| {
        let mut strides = Shape::from_elem(1, sizes.len());
        for (group, &stride) in groups.iter().zip(from) {
            group.clone().rev().fold(stride, |stride, dim| {
                strides[dim] = stride;
                times(stride, sizes[dim])
            });
        }
        Some(strides)
    })
}

/// The strides and the offset of a `subview` that drops no dimension, from those of its source.
pub(super) fn sliced((from, start): (Shape, i64), offsets: &[i64], steps: &[i64]) -> (Shape, i64) {
    let scaled =
        |factors: &[i64]| -> Shape { factors.iter().zip(&from).map(|(&a, &b)| times(a, b)).collect() };
    (scaled(steps), scaled(offsets).into_iter().fold(start, plus))
}
