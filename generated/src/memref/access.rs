//! The hooks of the ops that touch one element, or ask about a buffer.

use odsgen_ir::prelude::*;

use super::{
    AtomicRMWOp, AtomicYieldOp, DimOp, DistinctObjectsOp, ExtractStridedMetadataOp, GenericAtomicRMWOp,
    PrefetchOp,
};
use crate::prefetch;
use crate::shaped::{self, shape};

/// `%memref[%i, %j]`, before its type is known.
pub(super) struct Access {
    memref: UnresolvedOperand,
    indices: Vec<UnresolvedOperand>,
}

impl Access {
    pub fn parse(p: &mut OpParser) -> Result<Self> {
        Ok(Self { memref: p.parse_operand()?, indices: p.parse_operands_in("[", "]")? })
    }

    /// Appends the memref and its indices to the op's operands.
    pub fn resolve(&self, p: &mut OpParser, ty: Type, state: &mut OpState) -> Result<()> {
        state.operands.push(p.resolve_operand(self.memref, ty)?);
        p.resolve_operands_as(&self.indices, Type::INDEX, &mut state.operands)
    }

    pub fn print(p: &mut OpPrinter, memref: Value, indices: &[Value]) {
        p.write(" ");
        p.print_operand(memref);
        p.write("[");
        p.print_operands(indices);
        p.write("]");
    }
}

/// `%memref[%i], read, locality<3>, data : type`
impl CustomSyntax for PrefetchOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let access = Access::parse(p)?;
        prefetch::parse(p, state)?;
        let ty = p.parse_colon_type()?;
        access.resolve(p, ty, state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        Access::print(p, self.memref(ctx), self.indices(ctx));
        prefetch::print(p, self.is_write(ctx), self.locality_hint(ctx), self.is_data_cache(ctx));
        p.print_attr_dict(self, &["isWrite", "localityHint", "isDataCache"]);
        p.write(" : ");
        p.print_types_of(&[self.memref(ctx)]);
    }
}

impl Verify for AtomicRMWOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (kind, ty) = (self.kind(ctx), self.value(ctx).ty(ctx));
        match kind.combines(ctx, ty) {
            true => Ok(()),
            false => Err(self.error(ctx, format!("cannot `{kind}` values of type `{}`", ty.display(ctx)))),
        }
    }
}

/// `%memref[%i] : type { .. }`
impl CustomSyntax for GenericAtomicRMWOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (access, ty) = (Access::parse(p)?, p.parse_colon_type()?);
        access.resolve(p, ty, state)?;
        state.result_types.push(ty.element_type_or_self(p.ctx));
        state.regions.push(p.parse_region(&[])?);
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        Access::print(p, self.memref(ctx), self.indices(ctx));
        p.write(" : ");
        p.print_types_of(&[self.memref(ctx)]);
        p.write(" ");
        p.print_region(self.atomic_body(ctx), RegionStyle::default());
        p.print_attr_dict(self, &[]);
    }
}

impl VerifyRegions for GenericAtomicRMWOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        let (body, ty) = (self.atomic_body(ctx), self.result(ctx).ty(ctx));
        if !body.arguments(ctx).iter().map(|argument| argument.ty(ctx)).eq([ty]) {
            return Err(self.error(ctx, format!("needs a region that takes one `{}`", ty.display(ctx))));
        }
        match body.ops(ctx).find(|op| !op.is_effect_free(ctx)) {
            Some(op) => {
                Err(op.error(ctx, "may have effects, but the region of an atomic update can run many times"))
            }
            None => Ok(()),
        }
    }
}

impl Verify for AtomicYieldOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        match self.parent_op(ctx) {
            Some(parent) if parent.result_types(ctx).eq(self.operand_types(ctx)) => Ok(()),
            _ => Err(self.error(ctx, "must give a value of the type of the element that is updated")),
        }
    }
}

impl Speculatable for DimOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        shaped::dim_speculatability(ctx, self.source(ctx), self.index(ctx))
    }
}

impl InferResultTypes for ExtractStridedMetadataOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let source = self.source(ctx).ty(ctx);
        let mut types = vec![Type::INDEX; 2 + 2 * shape(ctx, self.source(ctx)).len()];
        types[0] =
            Type::memref_with(ctx, &[], source.element_type_or_self(ctx), None, source.memory_space(ctx));
        Ok(types)
    }
}

impl InferResultTypes for DistinctObjectsOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        Ok(self.operand_types(ctx).collect())
    }
}
