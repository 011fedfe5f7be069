//! What the ops of `tensor` and `memref` have in common.

mod family;
pub mod groups;
pub mod reshapes;
pub mod sizes;
pub mod slices;

pub(crate) use family::family;
pub use family::{Family, Reshape, Rules};

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

/// The shape of a value that its constraint makes ranked.
pub fn shape(ctx: &Context, value: Value) -> &[i64] {
    value.ty(ctx).shape(ctx).unwrap_or_default()
}

/// A shape, or one extent, as types show it.
pub fn show(shape: &[i64]) -> String {
    let extents = shape.iter().map(|&it| if it == DYNAMIC { "?".to_owned() } else { it.to_string() });
    format!("[{}]", extents.collect::<Vec<_>>().join(", "))
}

/// A product that is dynamic if a factor is or if it overflows, unless the other factor is zero.
pub fn times(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// A sum that is dynamic if a term is or if it overflows.
pub fn plus(a: i64, b: i64) -> i64 {
    a.checked_add(b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

/// Fails unless two values agree in their element type and, for memrefs, in their memory space.
pub fn same_elements(ctx: &Context, op: Op, one: Value, other: Value) -> Result<()> {
    let (one, other) = (one.ty(ctx), other.ty(ctx));
    let aspect = match () {
        () if one.element_type(ctx) != other.element_type(ctx) => "element type",
        () if one.memory_space(ctx) != other.memory_space(ctx) => "memory space",
        () => return Ok(()),
    };
    Err(op.error(
        ctx,
        format!("must keep the {aspect}, but has `{}` and `{}`", one.display(ctx), other.display(ctx)),
    ))
}

/// Checks a `reshape`, whose new extents are the elements of `extents`.
pub fn verify_reshape(ctx: &Context, op: Op, source: Value, extents: Value, result: Value) -> Result<()> {
    let result = result.ty(ctx);
    let fault = match result.rank(ctx) {
        _ if source.ty(ctx).element_type(ctx) != result.element_type(ctx) => {
            "must keep the element type".to_owned()
        }
        Some(rank) if shape(ctx, extents) != [rank as i64] => {
            format!("gives a result of rank {rank}, so its shape operand must have exactly {rank} elements")
        }
        _ => return Ok(()),
    };
    Err(op.error(ctx, fault))
}

/// A `dim` cannot fail if its index is a constant within the rank.
pub fn dim_speculatability(ctx: &Context, source: Value, index: Value) -> Speculatability {
    match index.constant_i64(ctx).zip(source.ty(ctx).rank(ctx)) {
        Some((index, rank)) if (0..rank as i64).contains(&index) => Speculatability::Yes,
        _ => Speculatability::No,
    }
}

/// The error of an op that is `given` other sizes than its result has.
pub fn wrong_sizes(ctx: &Context, op: Op, given: &[i64], sizes: &[i64]) -> Diagnostic {
    op.error(ctx, format!("is given the sizes {}, but its result has {}", show(given), show(sizes)))
}
