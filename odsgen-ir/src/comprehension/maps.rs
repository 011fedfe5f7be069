//! The loops and indexing maps of an op with a comprehension.

use smallvec::smallvec;

use super::{Applied, Checked};
use crate::interfaces::structured::operand_shape;
use crate::interfaces::{LoopKind, LoopKinds};
use crate::ods::{Access, Index, affine_expr};
use crate::{AffineExpr, AffineMap, Attr, AttrKind, AttrList, Context, Op, Value};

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
        for (position, tensor) in self.math.tensors.iter().enumerate() {
            let is_one = |operand: &Value| operand_shape(self.ctx, operand.ty(self.ctx)).is_empty();
            let map = match tensor.access {
                Access::Scalar => AffineMap::new(loops, 0, []),
                Access::Everywhere
                    if position < self.math.inputs() && self.operands.get(position).is_some_and(is_one) =>
                {
                    AffineMap::new(loops, 0, [])
                }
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
        affine_expr(index, &|slot, position| {
            self.coefficient(slot, position).ok_or_else(|| {
                format!("needs an integer at position {position} of `{}`", self.def.attributes[slot].name)
            })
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
