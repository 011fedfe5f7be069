//! The affine expressions that definitions spell out.

use crate::ods::{Index, IndexOp};
use crate::{AffineExpr, AffineMap, AffineOp, Attr, AttrList, Context};

/// An array of maps whose results name no attribute.
pub(super) fn affine_maps(ctx: &Context, dims: usize, maps: &[&[Index]]) -> Option<Attr> {
    let map = |indices: &&[Index]| {
        let results = indices
            .iter()
            .map(|it| affine_expr(it, &|_, _| Err(String::new())).ok())
            .collect::<Option<_>>()?;
        Some(Attr::affine_map(ctx, AffineMap { dims: dims as u32, symbols: 0, results }))
    };
    Some(Attr::array(ctx, &maps.iter().map(map).collect::<Option<AttrList>>()?))
}

/// `coefficient` gives the integer at a position in a slot. A fault is worded to follow the op's name.
pub(crate) fn affine_expr(
    index: &Index,
    coefficient: &dyn Fn(usize, usize) -> Result<i64, String>,
) -> Result<AffineExpr, String> {
    Ok(match *index {
        Index::Loop(position) => AffineExpr::Dim(position as u32),
        Index::Constant(value) => value.into(),
        Index::Attr(slot, position) => coefficient(slot, position)?.into(),
        Index::Binary(op, [lhs, rhs]) => {
            let (lhs, rhs) = (affine_expr(lhs, coefficient)?, affine_expr(rhs, coefficient)?);
            let (op, divides) = match op {
                IndexOp::Add => (AffineOp::Add, false),
                IndexOp::Mul => (AffineOp::Mul, false),
                IndexOp::Mod => (AffineOp::Mod, true),
                IndexOp::FloorDiv => (AffineOp::FloorDiv, true),
                IndexOp::CeilDiv => (AffineOp::CeilDiv, true),
            };
            if divides && rhs.as_constant().is_none_or(|divisor| divisor <= 0) {
                return Err("has attributes that make it divide an index by less than 1".into());
            }
            AffineExpr::binary(op, lhs, rhs)
        }
    })
}
