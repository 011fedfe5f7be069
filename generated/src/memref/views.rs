//! The hooks of the ops that give another view of a buffer.

use std::ops::Range;

use odsgen_ir::ods::shapes_are_compatible;
use odsgen_ir::prelude::*;
use odsgen_ir::{DYNAMIC, Shape};

use super::{
    CastOp, CollapseShapeOp, ExpandShapeOp, MemorySpaceCastOp, ReinterpretCastOp, ReshapeOp, SubViewOp,
    TransposeOp, ViewOp, layouts,
};
use crate::shaped::slices::{self, is_reduction, slices_of};
use crate::shaped::{self, groups, same_elements, shape, show};

pub(super) fn identity_layouts(ctx: &Context, op: Op, memrefs: &[Value]) -> Result<()> {
    match memrefs.iter().map(|memref| memref.ty(ctx)).find(|&ty| !layouts::is_identity(ctx, ty)) {
        Some(ty) => {
            Err(op.error(ctx, format!("needs the identity layout, which `{}` lacks", ty.display(ctx))))
        }
        None => Ok(()),
    }
}

fn strided(ctx: &Context, op: Op, memref: Value) -> Result<(Shape, i64)> {
    let ty = memref.ty(ctx);
    ty.strides_and_offset(ctx)
        .ok_or_else(|| op.error(ctx, format!("needs strides, which `{}` lacks", ty.display(ctx))))
}

/// Fails unless `result` has the layout of `expected`.
fn expect_layout(ctx: &Context, op: Op, result: Value, expected: Type) -> Result<()> {
    match expected.layout(ctx) {
        layout if layout == result.ty(ctx).layout(ctx) => Ok(()),
        Some(layout) => {
            Err(op.error(ctx, format!("needs its result to have the layout `{}`", layout.display(ctx))))
        }
        None => {
            let found = result.ty(ctx).display(ctx);
            Err(op.error(ctx, format!("needs its result to have no layout, unlike `{found}`")))
        }
    }
}

impl CastLike for CastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        let layouts_fit = || {
            let layouts = from.strides_and_offset(ctx).zip(to.strides_and_offset(ctx));
            layouts.is_some_and(|(a, b)| {
                shapes_are_compatible(&a.0, &b.0) && shapes_are_compatible(&[a.1], &[b.1])
            })
        };
        from.element_type(ctx) == to.element_type(ctx)
            && from.memory_space(ctx) == to.memory_space(ctx)
            && match (from.shape(ctx), to.shape(ctx)) {
                (Some(a), Some(b)) => {
                    shapes_are_compatible(a, b) && (from.layout(ctx) == to.layout(ctx) || layouts_fit())
                }
                (a, b) => a.or(b).is_some(),
            }
    }
}

impl CastLike for MemorySpaceCastOp {
    fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        let kept = |ty: Type| (ty.element_type(ctx), ty.shape(ctx), ty.layout(ctx));
        kept(from) == kept(to)
    }
}

impl OffsetSizeStride for ReinterpretCastOp {
    fn list_lengths(self, ctx: &Context) -> [usize; 3] {
        let rank = shape(ctx, self.result(ctx)).len();
        [1, rank, rank]
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        same_elements(ctx, *self, self.source(ctx), self.result(ctx))?;
        let (strides, offset) = strided(ctx, *self, self.result(ctx))?;
        for (what, given, typed) in [
            ("sizes", self.static_sizes(ctx), shape(ctx, self.result(ctx))),
            ("offset", self.static_offsets(ctx), &[offset]),
            ("strides", self.static_strides(ctx), &strides),
        ] {
            if given.iter().zip(typed).any(|(given, &typed)| typed != DYNAMIC && typed != *given) {
                let (given, typed) = (show(given), show(typed));
                return Err(
                    self.error(ctx, format!("is given the {what} {given}, but its result has {typed}"))
                );
            }
        }
        Ok(())
    }
}

slices_of!(SubViewOp: source);

impl Verify for SubViewOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.source(ctx), self.result(ctx));
        slices::verify(ctx, self, source, result)?;
        let (from, (to, found)) = (strided(ctx, *self, source)?, strided(ctx, *self, result)?);
        let (strides, offset) = layouts::sliced(from, self.static_offsets(ctx), self.static_strides(ctx));
        let dims = |sizes: &[i64], strides: &[i64]| -> Vec<_> {
            sizes.iter().copied().zip(strides.iter().copied()).collect()
        };
        let (full, kept) = (dims(self.static_sizes(ctx), &strides), dims(shape(ctx, result), &to));
        if found != offset || !is_reduction(&full, &kept, |&(size, _)| size == 1) {
            let layout = Attr::strided(ctx, &strides, offset).display(ctx);
            return Err(self.error(
                ctx,
                format!("needs its result to have the layout `{layout}`, less any dropped dimensions"),
            ));
        }
        Ok(())
    }
}

impl Verify for ViewOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.source(ctx), self.result(ctx));
        if source.ty(ctx).memory_space(ctx) != result.ty(ctx).memory_space(ctx) {
            return Err(self.error(ctx, "must keep the memory space"));
        }
        identity_layouts(ctx, *self, &[source, result])
    }
}

impl Verify for ReshapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.source(ctx), self.result(ctx));
        shaped::verify_reshape(ctx, *self, source, self.shape(ctx), result)?;
        identity_layouts(ctx, *self, &[source, result])
    }
}

fn verify_groups(
    ctx: &Context,
    op: Op,
    reassociation: groups::Reassociation,
    expanded: Value,
    collapsed: Value,
) -> Result<Vec<Range<usize>>> {
    let groups = groups::verify(ctx, op, reassociation, expanded, collapsed)?;
    if groups.is_empty() && shape(ctx, expanded).iter().any(|&extent| extent != 1) {
        return Err(op.error(ctx, "joins a memref of rank 0 to another, whose sizes must then all be 1"));
    }
    Ok(groups)
}

impl Verify for CollapseShapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.src(ctx), self.result(ctx));
        let groups = verify_groups(ctx, *self, self.reassociation(ctx), source, result)?;
        let expected = layouts::collapsed(ctx, source.ty(ctx), &groups)
            .ok_or_else(|| self.error(ctx, "merges dimensions that are not contiguous"))?;
        expect_layout(ctx, *self, result, expected)
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (self.src(ctx), self.result(ctx));
        let groups = verify_groups(ctx, *self, self.reassociation(ctx), result, source)?;
        let (sizes, given) = (shape(ctx, result), self.static_output_shape(ctx));
        self.mixed_output_shape(ctx).verify(*self, ctx, "output sizes", sizes.len())?;
        if sizes.iter().zip(given).any(|(&size, &given)| size != DYNAMIC && size != given) {
            return Err(shaped::wrong_sizes(ctx, *self, given, sizes));
        }
        let expected = layouts::expanded(ctx, source.ty(ctx), &groups, sizes);
        expected.map_or(Ok(()), |expected| expect_layout(ctx, *self, result, expected))
    }
}

impl Verify for TransposeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result, map) = (self.in_(ctx), self.result(ctx), self.permutation(ctx));
        if !map.is_permutation() || map.dims as usize != shape(ctx, source).len() {
            return Err(self.error(ctx, "needs a map that permutes the dimensions of its operand"));
        }
        same_elements(ctx, *self, source, result)?;
        let permuted = |list: &[i64]| -> Shape {
            map.results.iter().filter_map(AffineExpr::as_dim).map(|dim| list[dim as usize]).collect()
        };
        let (strides, offset) = strided(ctx, *self, source)?;
        let (sizes, layout) = (permuted(shape(ctx, source)), (permuted(&strides), offset));
        if shape(ctx, result) != &sizes[..] || strided(ctx, *self, result)? != layout {
            let (sizes, layout) = (show(&sizes), Attr::strided(ctx, &layout.0, offset).display(ctx));
            return Err(self.error(
                ctx,
                format!("needs its result to have the sizes {sizes} and the layout `{layout}`"),
            ));
        }
        Ok(())
    }
}

/// `%in (i, j) -> (j, i) : type to type`
impl CustomSyntax for TransposeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (source, map) = (p.parse_operand()?, p.parse_affine_map()?);
        state.set_attr(p.ctx, "permutation", Attr::affine_map(p.ctx, map));
        p.parse_attr_dict(state)?;
        let ty = p.parse_colon_type()?;
        state.operands.push(p.resolve_operand(source, ty)?);
        state.result_types.push(p.expect("to").and_then(|()| p.parse_type())?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" ");
        p.print_operand(self.in_(ctx));
        p.write(" ");
        p.print_affine_map(self.permutation(ctx));
        p.print_attr_dict(self, &["permutation"]);
        p.write(" : ");
        p.print_types_of(&[self.in_(ctx)]);
        p.write(" to ");
        p.print_types_of(&[self.result(ctx)]);
    }
}
