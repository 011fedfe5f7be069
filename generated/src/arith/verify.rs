//! What makes arith's ops valid, and safe to run early, beyond their constraints.

use odsgen_ir::prelude::*;

use super::fold::is_int;
use super::{
    AtomicRMWKind, BitcastOp, CeilDivSIOp, CeilDivUIOp, ConstantOp, DivSIOp, DivUIOp, FloorDivSIOp,
    IndexCastOp, IndexCastUIOp, RemSIOp, RemUIOp,
};

impl Verify for ConstantOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (value, ty) = (self.value(ctx), self.result(ctx).ty(ctx));
        let is_splat = || value.as_dense_elements(ctx).is_some_and(|dense| dense.is_splat(ctx));
        let fault = match value.kind(ctx) {
            AttrKind::Integer { .. } if ty.is_integer(ctx) && !ty.is_signless_integer(ctx) => {
                "needs a signless integer type"
            }
            AttrKind::Integer { .. } | AttrKind::Float(_) => return Ok(()),
            _ if !value.is_elements(ctx) => "needs an integer, a float or elements as its value",
            _ if ty.scalable_dims(ctx).contains(&true) && !is_splat() => {
                "needs one value for all elements of a scalable vector"
            }
            _ => return Ok(()),
        };
        Err(self.error(ctx, fault))
    }
}

impl AtomicRMWKind {
    /// Whether values of a scalar type can be combined this way.
    pub fn combines(self, ctx: &Context, ty: Type) -> bool {
        match self {
            Self::Assign => true,
            Self::Addf | Self::Mulf | Self::Maximumf | Self::Minimumf | Self::Maxnumf | Self::Minnumf => {
                ty.is_float(ctx)
            }
            _ => ty.is_integer(ctx),
        }
    }
}

/// Implements `CastLike` for ops that cast one value, given which element types they join.
macro_rules! cast_like {
    ($($op:ty),*: $joins:expr) => {$(
        impl CastLike for $op {
            fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
                let (&[from], &[to]) = (inputs, outputs) else { return false };
                from.has_compatible_shape(ctx, to) && $joins(ctx, from.element_type_or_self(ctx), to.element_type_or_self(ctx))
            }
        }
    )*};
}

cast_like!(IndexCastOp, IndexCastUIOp: |ctx, from: Type, to: Type| {
    from == Type::INDEX && to.is_signless_integer(ctx) || to == Type::INDEX && from.is_signless_integer(ctx)
});
cast_like!(BitcastOp: |ctx, from: Type, to: Type| {
    from != Type::INDEX && to != Type::INDEX && from.bit_width(ctx) == to.bit_width(ctx)
});

/// A division may run early if its divisor is a constant that cannot make it trap.
macro_rules! speculatable_division {
    ($($op:ty),*: $traps:expr) => {$(
        impl Speculatable for $op {
            fn speculatability(self, ctx: &Context) -> Speculatability {
                let divisor = self.rhs(ctx);
                let may_trap = divisor.constant_scalar(ctx).and_then(|it| it.as_int(ctx)).is_none()
                    || $traps.into_iter().any(|trap| is_int(ctx, divisor, trap));
                if may_trap { Speculatability::No } else { Speculatability::Yes }
            }
        }
    )*};
}

speculatable_division!(DivUIOp, CeilDivUIOp, RemUIOp: [0]);
speculatable_division!(DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp: [0, -1]);
