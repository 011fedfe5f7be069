//! The result types that StableHLO's specification gives to ops. The overlays say which op takes which rule.
//!
//! An op that is being built has not been verified, so no rule trusts a dimension number.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::convolution::padding_pairs;
use super::signatures::parts_of;
use super::{
    BroadcastOp, ComplexOp, ConcatenateOp, ConvolutionOp, DotGeneralOp, DynamicSliceOp, GatherOp,
    GetDimensionSizeOp, GetTupleElementOp, PadOp, ReduceOp, ReduceWindowOp, ScatterOp, SliceOp, TokenType,
    TransposeOp, TupleOp,
};

type Types = Result<Vec<Type>>;

/// Whether written types agree with inferred ones in every size that both know. Elements may differ, as they
/// do when an op quantizes or accumulates more widely.
pub(crate) fn are_compatible(ctx: &Context, inferred: &[Type], actual: &[Type]) -> bool {
    let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
    inferred.len() == actual.len()
        && inferred.iter().zip(actual).all(|(a, b)| match (a.shape(ctx), b.shape(ctx)) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(agree),
            _ => a == b || a.is_tensor(ctx) && b.is_tensor(ctx),
        })
}

fn operand_type(op: impl OpHandle, ctx: &Context, index: usize) -> Type {
    op.base().operand(ctx, index).ty(ctx)
}

pub(crate) fn like_first(op: impl OpHandle, ctx: &Context) -> Types {
    Ok(vec![operand_type(op, ctx, 0)])
}

pub(crate) fn like_second(op: impl OpHandle, ctx: &Context) -> Types {
    Ok(vec![operand_type(op, ctx, 1)])
}

pub(crate) fn like_operands(op: impl OpHandle, ctx: &Context) -> Types {
    Ok(op.base().operand_types(ctx).collect())
}

pub(crate) fn real_part(op: impl OpHandle, ctx: &Context) -> Types {
    let ty = operand_type(op, ctx, 0);
    Ok(vec![parts_of(ctx, ty).unwrap_or(ty)])
}

pub(crate) fn complex(op: ComplexOp, ctx: &Context) -> Types {
    let ty = op.lhs(ctx).ty(ctx);
    Ok(vec![ty.with_element_type(ctx, Type::complex(ctx, ty.element_type_or_self(ctx)))])
}

pub(crate) fn predicate(op: impl OpHandle, ctx: &Context) -> Types {
    Ok(vec![operand_type(op, ctx, 0).with_element_type(ctx, Type::I1)])
}

pub(crate) fn token(_: impl OpHandle, ctx: &Context) -> Types {
    Ok(vec![TokenType::get(ctx).into()])
}

pub(crate) fn process_id(_: impl OpHandle, ctx: &Context) -> Types {
    Ok(vec![Type::tensor(ctx, &[], Type::integer(ctx, 32, odsgen_ir::Signedness::Unsigned))])
}

pub(crate) fn get_dimension_size(_: GetDimensionSizeOp, ctx: &Context) -> Types {
    Ok(vec![Type::tensor(ctx, &[], Type::I32)])
}

pub(crate) fn constant(op: impl OpHandle, ctx: &Context) -> Types {
    let ty = op.base().attr(ctx, "value").and_then(|value| value.ty(ctx));
    ty.map(|ty| vec![ty]).ok_or_else(|| op.base().error(ctx, "needs a value with a type"))
}

pub(crate) fn tuple(op: TupleOp, ctx: &Context) -> Types {
    Ok(vec![Type::tuple(ctx, &like_operands(op, ctx)?)])
}

pub(crate) fn get_tuple_element(op: GetTupleElementOp, ctx: &Context) -> Types {
    let members = op.operand(ctx).ty(ctx).as_tuple(ctx).unwrap_or_default();
    let member = at(members, op.index(ctx).into());
    member.map(|ty| vec![ty]).ok_or_else(|| op.error(ctx, "has an index that its tuple lacks"))
}

pub(crate) fn scatter(op: ScatterOp, ctx: &Context) -> Types {
    Ok(op.inputs(ctx).iter().map(|input| input.ty(ctx)).collect())
}

fn at<T: Copy>(items: &[T], position: i64) -> Option<T> {
    items.get(usize::try_from(position).ok()?).copied()
}

fn shape(ctx: &Context, value: Value) -> Option<&[i64]> {
    value.ty(ctx).shape(ctx)
}

/// The sizes of these dimensions.
fn picked(shape: &[i64], dimensions: &[i64]) -> Option<Vec<i64>> {
    dimensions.iter().map(|&dimension| at(shape, dimension)).collect()
}

/// The sizes of all other dimensions, if these are distinct ones of the shape.
fn without(shape: &[i64], dimensions: &[&[i64]]) -> Option<Vec<i64>> {
    let dimensions = dimensions.concat();
    let kept = (0..).zip(shape).filter(|(position, _)| !dimensions.contains(position));
    Some(kept.map(|(_, &size)| size).collect::<Vec<_>>())
        .filter(|it| it.len() + dimensions.len() == shape.len())
}

/// A tensor with the elements of each of `values`, and the shape that `sizes` gives if the op is sound.
fn tensors(op: Op, ctx: &Context, values: &[Value], sizes: impl FnOnce() -> Option<Vec<i64>>) -> Types {
    let sizes = sizes().filter(|sizes| sizes.iter().all(|&size| size >= 0 || size == DYNAMIC));
    let sizes = sizes.ok_or_else(|| op.error(ctx, "has dimensions or sizes that do not fit its operands"))?;
    Ok(values.iter().map(|it| Type::tensor(ctx, &sizes, it.ty(ctx).element_type_or_self(ctx))).collect())
}

/// One tensor with the elements of the first operand, whose shape `sizes` is given.
fn reshaped(op: Op, ctx: &Context, sizes: impl FnOnce(&[i64]) -> Option<Vec<i64>>) -> Types {
    let first = op.operands(ctx).get(..1).unwrap_or_default();
    tensors(op, ctx, first, || sizes(shape(ctx, *first.first()?)?))
}

pub(crate) fn broadcast(op: BroadcastOp, ctx: &Context) -> Types {
    reshaped(*op, ctx, |shape| Some([op.broadcast_sizes(ctx), shape].concat()))
}

pub(crate) fn transpose(op: TransposeOp, ctx: &Context) -> Types {
    reshaped(*op, ctx, |shape| {
        without(shape, &[op.permutation(ctx)]).filter(Vec::is_empty)?;
        picked(shape, op.permutation(ctx))
    })
}

pub(crate) fn dynamic_slice(op: DynamicSliceOp, ctx: &Context) -> Types {
    reshaped(*op, ctx, |shape| Some(op.slice_sizes(ctx).to_vec()).filter(|it| it.len() == shape.len()))
}

/// For each dimension, its size and its entry in each list. All must be equally long.
fn by_dimension<const N: usize>(
    shape: &[i64],
    lists: [&[i64]; N],
    size: impl Fn(i64, [i64; N]) -> Option<i64>,
) -> Option<Vec<i64>> {
    let fits = lists.iter().all(|list| list.len() == shape.len());
    fits.then(|| (0..shape.len()).map(|it| size(shape[it], lists.map(|list| list[it]))).collect())?
}

pub(crate) fn slice(op: SliceOp, ctx: &Context) -> Types {
    let lists = [op.start_indices(ctx), op.limit_indices(ctx), op.strides(ctx)];
    reshaped(*op, ctx, |shape| {
        by_dimension(shape, lists, |size, [start, limit, stride]| {
            let fits = (0..=limit).contains(&start) && (size == DYNAMIC || limit <= size) && stride > 0;
            fits.then(|| ((limit - start) as u64).div_ceil(stride as u64) as i64)
        })
    })
}

/// A size with `gap` places between neighbours, and padding at both ends.
fn padded(size: i64, gap: i64, [low, high]: [i64; 2]) -> Option<i64> {
    let gaps = (size - 1).max(0).checked_mul(Some(gap).filter(|&gap| gap >= 0)?)?;
    [gaps, low, high].into_iter().try_fold(size, i64::checked_add)
}

pub(crate) fn pad(op: PadOp, ctx: &Context) -> Types {
    let lists = [op.edge_padding_low(ctx), op.edge_padding_high(ctx), op.interior_padding(ctx)];
    reshaped(*op, ctx, |shape| {
        by_dimension(shape, lists, |size, [low, high, gap]| match size {
            DYNAMIC => Some(DYNAMIC),
            _ => padded(size, gap, [low, high]),
        })
    })
}

pub(crate) fn concatenate(op: ConcatenateOp, ctx: &Context) -> Types {
    reshaped(*op, ctx, |first| {
        let (along, mut sizes) = (op.dimension(ctx), first.to_vec());
        at(first, along)?;
        for &input in &op.inputs(ctx)[1..] {
            let next = shape(ctx, input).filter(|next| next.len() == first.len())?;
            for ((dimension, size), &next) in (0..).zip(&mut sizes).zip(next) {
                *size = match (dimension == along, *size, next) {
                    (true, DYNAMIC, _) | (true, _, DYNAMIC) => DYNAMIC,
                    (true, size, _) => size.checked_add(next)?,
                    (false, DYNAMIC, known) | (false, known, DYNAMIC) => known,
                    (false, size, _) => Some(size).filter(|&size| size == next)?,
                };
            }
        }
        Some(sizes)
    })
}

pub(crate) fn reduce(op: ReduceOp, ctx: &Context) -> Types {
    let sizes = || without(shape(ctx, *op.inputs(ctx).first()?)?, &[op.dimensions(ctx)]);
    tensors(*op, ctx, op.init_values(ctx), sizes)
}

pub(crate) fn dot_general(op: DotGeneralOp, ctx: &Context) -> Types {
    let numbers = op.dot_dimension_numbers(ctx);
    let left = [numbers.lhs_batching_dimensions(ctx), numbers.lhs_contracting_dimensions(ctx)];
    let right = [numbers.rhs_batching_dimensions(ctx), numbers.rhs_contracting_dimensions(ctx)];
    reshaped(*op, ctx, |lhs| {
        let rhs = shape(ctx, op.rhs(ctx))?;
        let shared = |kind: usize| {
            by_dimension(&picked(lhs, left[kind])?, [&picked(rhs, right[kind])?], |size, [other]| {
                (size == other || size == DYNAMIC || other == DYNAMIC).then_some(size.max(other))
            })
        };
        shared(1)?;
        Some([shared(0)?, without(lhs, &left)?, without(rhs, &right)?].concat())
    })
}

pub(crate) fn gather(op: GatherOp, ctx: &Context) -> Types {
    let numbers = op.dimension_numbers(ctx);
    reshaped(*op, ctx, |_| {
        let (indices, vector) = (shape(ctx, op.start_indices(ctx))?, numbers.index_vector_dim(ctx));
        let mut sizes =
            if vector == indices.len() as i64 { indices.to_vec() } else { without(indices, &[&[vector]])? };
        let dropped = [numbers.collapsed_slice_dims(ctx), numbers.operand_batching_dims(ctx)];
        let (offsets, places) = (without(op.slice_sizes(ctx), &dropped)?, numbers.offset_dims(ctx));
        (offsets.len() == places.len() && places.is_sorted()).then_some(())?;
        for (&place, size) in places.iter().zip(offsets) {
            sizes.insert(usize::try_from(place).ok().filter(|&place| place <= sizes.len())?, size);
        }
        Some(sizes)
    })
}

/// How many places a window has in each dimension. `steps` are the strides, and the dilations of the
/// input and of the window, which are 1 where they are not given.
fn windows(
    ctx: &Context,
    input: &[i64],
    window: &[i64],
    steps: [Option<&[i64]>; 3],
    padding: Option<Attr>,
) -> Option<Vec<i64>> {
    let ones = vec![1; input.len()];
    let [strides, input_steps, window_steps] =
        steps.map(|it| it.filter(|it| !it.is_empty()).unwrap_or(&ones));
    let mut padding = padding.map_or(Some(Vec::new()), |it| padding_pairs(ctx, it, input.len()))?;
    padding.resize(input.len(), [0; 2]);
    let [lows, highs] = [0, 1].map(|end| padding.iter().map(|pair| pair[end]).collect::<Vec<_>>());
    let lists = [window, strides, input_steps, window_steps, &lows, &highs];
    by_dimension(input, lists, |size, [window, stride, input_step, window_step, low, high]| {
        if size == DYNAMIC || window == DYNAMIC {
            return Some(DYNAMIC);
        }
        ([stride, input_step, window_step].iter().all(|&step| step > 0) && window >= 0).then_some(())?;
        let (size, window) =
            (padded(size, input_step - 1, [low, high])?, padded(window, window_step - 1, [0; 2])?);
        if size <= 0 || window > size { Some(0) } else { ((size - window) / stride).checked_add(1) }
    })
}

pub(crate) fn reduce_window(op: ReduceWindowOp, ctx: &Context) -> Types {
    let steps = [op.window_strides(ctx), op.base_dilations(ctx), op.window_dilations(ctx)];
    tensors(*op, ctx, op.init_values(ctx), || {
        windows(ctx, shape(ctx, *op.inputs(ctx).first()?)?, op.window_dimensions(ctx), steps, op.padding(ctx))
    })
}

pub(crate) fn convolution(op: ConvolutionOp, ctx: &Context) -> Types {
    let numbers = op.dimension_numbers(ctx);
    let steps = [op.window_strides(ctx), op.lhs_dilation(ctx), op.rhs_dilation(ctx)];
    reshaped(*op, ctx, |input| {
        let kernel = shape(ctx, op.rhs(ctx))?;
        let spatial = picked(input, numbers.input_spatial_dimensions(ctx))?;
        let window = picked(kernel, numbers.kernel_spatial_dimensions(ctx))?;
        let places = numbers.output_spatial_dimensions(ctx);
        let ranks = [kernel.len(), spatial.len() + 2, places.len() + 2];
        (numbers.is_valid(ctx) && ranks == [input.len(); 3]).then_some(())?;
        let mut sizes = vec![0; input.len()];
        for (&place, size) in places.iter().zip(windows(ctx, &spatial, &window, steps, op.padding(ctx))?) {
            sizes[place as usize] = size;
        }
        sizes[numbers.output_batch_dimension(ctx) as usize] =
            match at(input, numbers.input_batch_dimension(ctx))? {
                DYNAMIC => DYNAMIC,
                batch => batch.checked_div(op.batch_group_count(ctx))?,
            };
        sizes[numbers.output_feature_dimension(ctx) as usize] =
            at(kernel, numbers.kernel_output_feature_dimension(ctx))?;
        Some(sizes)
    })
}
