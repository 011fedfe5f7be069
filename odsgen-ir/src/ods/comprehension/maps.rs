//! The loops and indexing maps of an op with a comprehension.

use smallvec::smallvec;

use super::{Access, Applied, Checked, Index};
use crate::interfaces::structured::operand_shape;
use crate::interfaces::{LoopKind, LoopKinds};
use crate::ods::OpDef;
use crate::{AffineExpr, AffineMap, AffineOp, Attr, AttrKind, AttrList, Context, Op};

/// The kind of each loop of an op with a comprehension.
pub fn loop_kinds(op: Op, ctx: &Context) -> LoopKinds {
    Applied::of(ctx, op).loop_kinds()
}

/// The map of each operand of an op with a comprehension; none if its attributes are not valid.
pub fn operand_maps(op: Op, ctx: &Context) -> &[Attr] {
    let op = Applied::of(ctx, op);
    let maps = op.math.maps_slot.and_then(|slot| op.attr(slot)).or_else(|| op.defined_maps().ok());
    maps.and_then(|maps| maps.as_array(ctx)).unwrap_or_default()
}

/// The array of maps that a comprehension spells out, if they depend on no operand or attribute.
pub fn defined_maps(ctx: &Context, def: &'static OpDef) -> Option<Attr> {
    Applied::new(ctx, Some(def), &[], &[]).defined_maps().ok()
}

impl Applied<'_> {
    pub(super) fn loop_kinds(self) -> LoopKinds {
        match self.math.tensors.iter().zip(self.operands).next_back() {
            Some((tensor, output)) if matches!(tensor.access, Access::Everywhere) => {
                smallvec![LoopKind::Parallel; operand_shape(self.ctx, output.ty(self.ctx)).len()]
            }
            _ => self.math.loops.into(),
        }
    }

    pub(super) fn defined_maps(self) -> Checked<Attr> {
        let loops = self.loop_kinds().len() as u32;
        let mut maps = AttrList::new();
        for tensor in self.math.tensors {
            let map = match tensor.access {
                Access::Scalar => AffineMap::new(loops, 0, []),
                Access::Everywhere => AffineMap::identity(loops),
                Access::At(indices) => {
                    let results = indices.iter().map(|index| self.expr(index)).collect::<Checked<_>>()?;
                    AffineMap { dims: loops, symbols: 0, results }
                }
            };
            maps.push(Attr::affine_map(self.ctx, map));
        }
        Ok(Attr::array(self.ctx, &maps))
    }

    fn expr(self, index: &Index) -> Checked<AffineExpr> {
        Ok(match *index {
            Index::Loop(position) => AffineExpr::Dim(position),
            Index::Constant(value) => value.into(),
            Index::Attr(slot, position) => {
                self.coefficient(slot, position).map(AffineExpr::from).ok_or_else(|| {
                    format!("needs an integer at position {position} of `{}`", self.def.attributes[slot].name)
                })?
            }
            Index::Binary(op, lhs, rhs) => {
                let (lhs, rhs) = (self.expr(lhs)?, self.expr(rhs)?);
                let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
                if divides && rhs.as_constant().is_none_or(|divisor| divisor <= 0) {
                    return Err("has attributes that make it divide an index by less than 1".into());
                }
                AffineExpr::binary(op, lhs, rhs)
            }
        })
    }

    fn coefficient(self, slot: usize, position: usize) -> Option<i64> {
        let (ctx, attr) = (self.ctx, self.attr(slot)?);
        match attr.kind(ctx) {
            AttrKind::Array(elements) => *elements.get(position)?,
            AttrKind::DenseElements(elements) => elements.values(ctx).nth(position)?,
            _ => attr,
        }
        .as_i64(ctx)
    }
}
