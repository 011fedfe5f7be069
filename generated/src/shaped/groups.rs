//! Reassociations: the groups of dimensions that `collapse_shape` merges and `expand_shape` makes.

use std::ops::Range;

use odsgen_ir::DYNAMIC;
use odsgen_ir::ods::Elements;
use odsgen_ir::prelude::*;

use super::{show, times};

/// A `reassociation` attribute.
pub type Reassociation<'c> = Elements<'c, Elements<'c, i64>>;

/// The dimensions of each group, for a reassociation that has verified.
pub fn ranges(reassociation: Reassociation) -> Vec<Range<usize>> {
    of_lengths(reassociation.map(|group| group.len()))
}

/// Consecutive groups of these lengths.
pub fn of_lengths(lengths: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |length| {
        end += length;
        end - length..end
    };
    lengths.into_iter().map(range).collect()
}

/// Lends `build` the lists of dimensions that an op takes as its `reassociation`.
pub fn listed<T>(groups: &[Range<usize>], build: impl FnOnce(&[&[i64]]) -> T) -> T {
    let dims: Vec<_> = (0..groups.iter().map(|group| group.end as i64).max().unwrap_or(0)).collect();
    build(&groups.iter().map(|group| &dims[group.clone()]).collect::<Vec<_>>())
}

/// The shape that merging each group gives.
pub fn collapse(expanded: &[i64], groups: &[Range<usize>]) -> Vec<i64> {
    let merge = |extents: &[i64]| {
        if extents.contains(&DYNAMIC) { DYNAMIC } else { extents.iter().copied().fold(1, times) }
    };
    groups.iter().map(|group| merge(&expanded[group.clone()])).collect()
}

/// Checks that the groups take `expanded` to `collapsed`, and returns them.
pub fn verify(
    ctx: &Context,
    op: Op,
    reassociation: Reassociation,
    expanded: Value,
    collapsed: Value,
) -> Result<Vec<Range<usize>>> {
    super::same_elements(ctx, op, expanded, collapsed)?;
    let (Some(expanded), Some(collapsed)) = (expanded.ty(ctx).shape(ctx), collapsed.ty(ctx).shape(ctx))
    else {
        return Err(op.error(ctx, "needs a ranked source and result"));
    };
    let groups = ranges(reassociation.clone());
    let is_partition =
        reassociation.flatten().eq(0..expanded.len() as i64) && !groups.iter().any(Range::is_empty);
    let fault = if groups.len() != collapsed.len() {
        format!(
            "needs {} group(s), one for each collapsed dimension, but has {}",
            collapsed.len(),
            groups.len()
        )
    } else if !groups.is_empty() && !is_partition {
        format!("needs groups that list the {} expanded dimensions in order, with none empty", expanded.len())
    } else if collapse(expanded, &groups) != collapsed {
        format!(
            "has groups that take {} to {}, not {}",
            show(expanded),
            show(&collapse(expanded, &groups)),
            show(collapsed)
        )
    } else {
        return Ok(groups);
    };
    Err(op.error(ctx, fault))
}
