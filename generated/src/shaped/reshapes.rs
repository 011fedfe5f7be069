//! Simplifying `collapse_shape` and `expand_shape`.

use std::iter::once;
use std::ops::Range;

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{Family, Reshape, groups, shape, sizes};

/// A place between dimensions, in a source and in its reshaped result, that no group crosses.
type Cut = (usize, usize);

/// One step that does what two reshapes do.
enum Shortcut {
    Nothing,
    Collapse(Vec<Range<usize>>),
    Expand(Vec<Range<usize>>),
}

impl Reshape<'_> {
    fn cuts(&self) -> impl Iterator<Item = Cut> {
        let cut = |(group, end)| if self.sizes.is_some() { (group, end) } else { (end, group) };
        (1..).zip(self.groups.iter().map(|group| group.end)).map(cut)
    }
}

/// The source of the two reshapes that end in `result`, and the one step from it, if there is one.
fn shortcut<F: Family>(ctx: &Context, result: Value) -> Option<(Value, Shortcut)> {
    let outer = F::as_reshape(ctx, result)?;
    let inner = F::as_reshape(ctx, outer.source)?;
    let (source, ty) = (inner.source, result.ty(ctx));
    if source == outer.source
        || [source, outer.source].iter().any(|it| it.ty(ctx).encoding(ctx) != ty.encoding(ctx))
    {
        return None;
    }
    if source.ty(ctx) == ty && outer.sizes.is_some_and(|sizes| are_sizes_of::<F>(ctx, sizes, source)) {
        return Some((source, Shortcut::Nothing));
    }
    let (from, to) = (shape(ctx, source), shape(ctx, result));
    let shared = |(start, middle): Cut| Some((start, outer.cuts().find(|cut| cut.0 == middle)?.1));
    let mut cuts: Vec<_> =
        once((0, 0)).chain(inner.cuts().filter_map(shared)).chain([(from.len(), to.len())]).collect();
    cuts.dedup();
    let step = if from.len() < to.len() {
        cuts.iter_mut().for_each(|cut| *cut = (cut.1, cut.0));
        let groups = groups_within(to, from, &cuts)?;
        (F::expanded_type(ctx, source.ty(ctx), &groups, to)? == ty).then_some(Shortcut::Expand(groups))?
    } else {
        let groups = groups_within(from, to, &cuts)?;
        match source.ty(ctx) == ty {
            true => Shortcut::Nothing,
            false => (F::collapsed_type(ctx, source.ty(ctx), &groups)? == ty)
                .then_some(Shortcut::Collapse(groups))?,
        }
    };
    Some((source, step))
}

/// Whether each size is written as that of the same dimension of `value`.
fn are_sizes_of<F: Family>(ctx: &Context, sizes: MixedList, value: Value) -> bool {
    sizes.iter().enumerate().all(|(dim, size)| match size {
        Mixed::Static(size) => shape(ctx, value)[dim] == size,
        Mixed::Dynamic(size) => {
            size.defined_by::<F::Dim>(ctx).and_then(|op| sizes::queried(ctx, op.base())) == Some((value, dim))
        }
    })
}

/// The groups that merge `fine` into `coarse`, given that both have as many elements between any two cuts.
fn groups_within(fine: &[i64], coarse: &[i64], cuts: &[Cut]) -> Option<Vec<Range<usize>>> {
    if coarse.is_empty() {
        return fine.iter().all(|&extent| extent == 1).then(Vec::new);
    }
    let mut lengths = Vec::new();
    for (start, end) in cuts.iter().zip(&cuts[1..]) {
        lengths.extend(group_lengths(&fine[start.0..end.0], &coarse[start.1..end.1])?);
    }
    let groups = groups::of_lengths(lengths);
    (groups::collapse(fine, &groups) == coarse).then_some(groups)
}

/// How many of `fine` make each of `coarse`. Static sizes are matched from both ends, and one size takes what
/// is left: the count of elements then proves it equal to their product, unless that count is zero.
fn group_lengths(fine: &[i64], coarse: &[i64]) -> Option<Vec<usize>> {
    let open = coarse.iter().position(|&extent| extent == DYNAMIC).unwrap_or(coarse.len().checked_sub(1)?);
    let mut rest = fine.iter().copied();
    let mut lengths = vec![0; coarse.len()];
    for dim in 0..open {
        lengths[dim] = take_factors(&mut rest, coarse[dim])?;
    }
    for dim in (open + 1..coarse.len()).rev() {
        lengths[dim] = take_factors(rest.by_ref().rev(), coarse[dim])?;
    }
    lengths[open] = Some(rest.len()).filter(|&length| length > 0)?;
    Some(lengths)
}

/// Takes the fewest extents, but at least one, whose product is the positive `wanted`, and counts them.
fn take_factors(extents: impl Iterator<Item = i64>, wanted: i64) -> Option<usize> {
    let products = extents.scan(1, |product: &mut i64, extent| {
        *product = product.checked_mul(extent).filter(|&it| extent > 0 && it <= wanted)?;
        Some(*product)
    });
    (1..).zip(products).find_map(|(count, product)| (product == wanted).then_some(count))
}

/// Folds a reshape that changes nothing, or undoes another.
pub fn fold<F: Family>(ctx: &Context, result: Value) -> Option<Folded> {
    let source = F::as_reshape(ctx, result)?.source;
    if source.ty(ctx) == result.ty(ctx) {
        return Some(source.into());
    }
    let (source, step) = shortcut::<F>(ctx, result)?;
    matches!(step, Shortcut::Nothing).then(|| source.into())
}

/// Replaces a reshape of a reshape by one.
pub fn compose<F: Family>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let result = op.result(rw, 0);
    let composed = match shortcut::<F>(rw, result)? {
        (_, Shortcut::Nothing) => return None,
        (source, Shortcut::Collapse(groups)) => F::collapse(rw, source, &groups),
        (source, Shortcut::Expand(groups)) => {
            let sizes = result_sizes::<F>(rw, result)?;
            F::expand(rw, source, &groups, &sizes)
        }
    };
    rw.replace_op(op, &[composed]);
    Some(())
}

/// The sizes of an expanded value, or of one that is collapsed from that, as static as its type.
fn result_sizes<F: Family>(b: &mut Builder, result: Value) -> Option<Vec<Mixed>> {
    let outer = F::as_reshape(b, result)?;
    let (given, groups) = match outer.sizes {
        Some(given) => (given, groups::of_lengths(given.iter().map(|_| 1))),
        None => (F::as_reshape(b, outer.source)?.sizes?, outer.groups),
    };
    let given: Vec<_> = given.iter().collect();
    let size = |(dim, group): (usize, Range<usize>)| match shape(b, result)[dim] {
        DYNAMIC => {
            let product = sizes::product(b, &given[group]);
            sizes::value_of(b, product).into()
        }
        extent => Mixed::Static(extent),
    };
    Some(groups.into_iter().enumerate().map(size).collect())
}

/// Moves a cast that forgets sizes from before a `collapse_shape` to after it.
pub fn collapse_of_cast<F: Family>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let result = op.result(rw, 0);
    let Reshape { source: cast, groups, .. } = F::as_reshape(rw, result)?;
    let source = sizes::source_of::<F::Cast>(rw, cast)?;
    let (from, to) = (source.ty(rw), result.ty(rw));
    if from.encoding(rw).is_some()
        || !sizes::only_forgets(rw, from, cast.ty(rw))
        || !sizes::only_forgets(rw, F::collapsed_type(rw, from, &groups)?, to)
    {
        return None;
    }
    let collapsed = F::collapse(rw, source, &groups);
    let cast = F::cast(rw, collapsed, to);
    rw.replace_op(op, &[cast]);
    Some(())
}
