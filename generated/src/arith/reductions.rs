//! The ops and constants that each way to combine two values stands for.

use odsgen_ir::Int;
use odsgen_ir::prelude::*;

use super::*;

impl AtomicRMWKind {
    /// Makes the op that combines two values this way. An assignment needs none, and gives `new`.
    pub fn combine(self, b: &mut Builder, old: Value, new: Value) -> Value {
        macro_rules! by_kind {
            ($($kind:ident $op:ident),*) => {
                match self {
                    Self::Assign => new,
                    $(Self::$kind => b.create($op::build(old, new)).result(b),)*
                }
            };
        }
        by_kind!(
            Addf AddFOp, Addi AddIOp, Andi AndIOp, Maximumf MaximumFOp, Maxnumf MaxNumFOp, Maxs MaxSIOp,
            Maxu MaxUIOp, Minimumf MinimumFOp, Minnumf MinNumFOp, Mins MinSIOp, Minu MinUIOp, Mulf MulFOp,
            Muli MulIOp, Ori OrIOp, Xori XOrIOp
        )
    }

    /// The constant of a scalar type that a reduction of this kind starts from. An assignment has none.
    pub fn identity(self, ctx: &Context, ty: Type) -> Option<Attr> {
        let float = |value| ty.is_float(ctx).then(|| Attr::float(ctx, ty, value));
        let int = |value: Int| ty.is_integer(ctx).then(|| Attr::wide_int(ctx, ty, value));
        let top_bit = num_bigint::BigInt::from(1) << ty.bit_width(ctx)?.checked_sub(1)?;
        match self {
            Self::Assign => None,
            Self::Addf => float(0.0),
            Self::Mulf => float(1.0),
            Self::Maximumf => float(f64::NEG_INFINITY),
            Self::Minimumf => float(f64::INFINITY),
            Self::Maxnumf | Self::Minnumf => float(f64::NAN),
            Self::Addi | Self::Ori | Self::Xori | Self::Maxu => int(0.into()),
            Self::Muli => int(1.into()),
            Self::Andi | Self::Minu => int((-1).into()),
            Self::Maxs => int((-top_bit).into()),
            Self::Mins => int((top_bit - 1u8).into()),
        }
    }
}
