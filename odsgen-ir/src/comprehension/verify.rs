//! What an op must be to fit its comprehension. Bounds are left to the checks of all structured ops.

use smallvec::SmallVec;

use super::{Applied, Checked};
use crate::interfaces::LoopKind;
use crate::interfaces::structured::{argument_type, is_indexed, operand_shape};
use crate::ods::{Access, ElementType, Tensor};
use crate::{AffineMap, Attr, Context, DYNAMIC, Op, Result, Type, ods};

pub(super) fn verify(op: Op, ctx: &Context) -> Result<()> {
    let applied = Applied::of(ctx, op);
    (applied.check_counts(ods::operands(ctx, op, 0).len()))
        .and_then(|()| applied.check_operands())
        .and_then(|()| applied.check_maps())
        .and_then(|()| applied.check_body(op))
        .map_err(|fault| op.error(ctx, fault))
}

impl<'c> Applied<'c> {
    fn check_counts(self, inputs: usize) -> Checked {
        if (inputs, self.operands.len()) == (self.math.inputs(), self.math.tensors.len()) {
            return Ok(());
        }
        let names = |tensors: &[Tensor]| tensors.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
        let (ins, outs) = self.math.tensors.split_at(self.math.inputs());
        Err(format!("needs the operands `ins({}) outs({})`", names(ins), names(outs)))
    }

    fn typed_tensors(self) -> impl Iterator<Item = (&'static Tensor, Type)> + use<'c> {
        self.math.tensors.iter().zip(self.operands.iter().map(move |operand| operand.ty(self.ctx)))
    }

    /// The checks that must hold before a block can be made.
    pub(super) fn check_operands(self) -> Checked {
        self.check_counts(self.math.inputs())?;
        let ctx = self.ctx;
        for (tensor, ty) in self.typed_tensors() {
            let (name, element, wanted) = (tensor.name, argument_type(ctx, ty), self.resolve(tensor.element));
            let need = match (&tensor.access, tensor.element) {
                (Access::Scalar, _) if is_indexed(ctx, ty) => "be a scalar".to_owned(),
                _ if ty.is_shaped(ctx) && ty.rank(ctx).is_none() => "have a rank".to_owned(),
                _ if element == wanted => continue,
                (_, ElementType::Fixed(_)) => format!("have elements of `{}`", wanted.display(ctx)),
                (_, ElementType::Of(other)) => {
                    format!(
                        "have the element type of `{}`, `{}`",
                        self.math.tensors[other].name,
                        wanted.display(ctx)
                    )
                }
            };
            return Err(format!("needs `{name}` to {need}, but it is `{}`", ty.display(ctx)));
        }
        Ok(())
    }

    fn check_maps(self) -> Checked {
        let ctx = self.ctx;
        let list = |maps: Attr| -> SmallVec<[&AffineMap; 4]> {
            maps.as_array(ctx).into_iter().flatten().filter_map(|map| map.as_affine_map(ctx)).collect()
        };
        let defined = self.defined_maps()?;
        let given = list(self.math.maps_slot.and_then(|slot| self.attr(slot)).unwrap_or(defined));
        let defined = list(defined);
        if given.len() != defined.len() {
            return Err(format!("needs {} indexing maps, but has {}", defined.len(), given.len()));
        }
        for (position, (tensor, ty)) in self.typed_tensors().enumerate() {
            let (name, map, shape) = (tensor.name, given[position], operand_shape(ctx, ty));
            if map != defined[position] {
                self.check_remapping(position, map, &defined)
                    .map_err(|rule| format!("cannot index `{name}` by the map that it is given: {rule}"))?;
            }
            if shape.len() != map.results.len() {
                let rank = map.results.len();
                return Err(format!("needs `{name}` to have rank {rank}, but it is `{}`", ty.display(ctx)));
            }
            let differs = |&&(dimension, size): &&(usize, i64)| ![size, DYNAMIC].contains(&shape[dimension]);
            if let Some((dimension, size)) = tensor.sizes.iter().find(differs) {
                let ty = ty.display(ctx);
                return Err(format!(
                    "needs dimension {dimension} of `{name}` to be {size}, but it is `{ty}`"
                ));
            }
        }
        Ok(())
    }

    /// An input may be transposed or broadcast. An output may be indexed by any distinct loops.
    fn check_remapping(
        self,
        tensor: usize,
        map: &AffineMap,
        defined: &[&AffineMap],
    ) -> Result<(), &'static str> {
        let (old, new) = (&defined[tensor].results, &map.results);
        let onwards = |index: &crate::AffineExpr| index.as_dim().map(|it| &self.math.loops[it as usize..]);
        // One that is outside a parallel loop sums over a batch.
        let is_reduction = |index| onwards(index).is_some_and(|loops| !loops.contains(&LoopKind::Parallel));
        let is_batch = |index| {
            let is_summed = onwards(index).is_some_and(|loops| loops[0] == LoopKind::Reduction);
            let maps = if is_summed { &defined[..self.math.inputs()] } else { defined };
            !is_reduction(index) && maps.iter().all(|map| map.results.contains(index))
        };
        if !self.math.tensors[tensor].is_remappable {
            Err("that map cannot be changed")
        } else if map.dims != defined[tensor].dims || !map.is_projected_permutation() {
            Err("each index must be another of the op's loops")
        } else if tensor >= self.math.inputs() {
            Ok(())
        } else if !new.iter().all(|index| old.contains(index)) {
            Err("it may use only the loops that the definition gives it")
        } else if old.iter().any(|index| is_reduction(index) && !new.contains(index)) {
            Err("a broadcast must keep the reduction loops")
        } else if new.len() < old.len() && !old.iter().filter(|index| new.contains(index)).eq(new) {
            Err("a broadcast cannot also transpose")
        } else if new.len() == old.len() && old.iter().zip(new).any(|(old, new)| old != new && is_batch(old))
        {
            Err("a batch dimension must stay in its place")
        } else {
            Ok(())
        }
    }

    fn check_body(self, op: Op) -> Checked {
        let ctx = self.ctx;
        let Some(block) = op.region(ctx, 0).entry(ctx).filter(|_| self.math.has_fixed_body) else {
            return Ok(());
        };
        let yielded = block.last_op(ctx).map_or(&[][..], |last| last.operands(ctx));
        let is_right = yielded.len() == self.math.yields.len()
            && yielded
                .iter()
                .zip(self.math.yields)
                .all(|(&value, &number)| self.computes(block, value, number));
        if is_right {
            Ok(())
        } else {
            Err("has a block that computes something other than its definition".into())
        }
    }
}
