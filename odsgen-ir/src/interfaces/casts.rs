//! Ops that give their operands as something else.

use smallvec::SmallVec;

use crate::{Context, Op, Result, Type, Value, interface};

interface! {
    /// An op that converts values to other types.
    pub trait CastLike for Op {}
    static {
        /// Whether the op can convert between these types.
        fn are_cast_compatible(ctx: &Context, inputs: &[Type], outputs: &[Type]) -> bool;
    }
    pub struct DynCastLike(Op) = "mlir::CastOpInterface" as CastOpInterface;
    verify = verify_cast;
}

fn verify_cast(op: DynCastLike, ctx: &Context) -> Result<()> {
    let types = |values: &[Value]| values.iter().map(|value| value.ty(ctx)).collect::<SmallVec<[Type; 4]>>();
    let (inputs, outputs) = (types(op.operands(ctx)), types(op.results(ctx)));
    if outputs.is_empty() {
        return Err(op.error(ctx, "is a cast, so it needs a result"));
    }
    if op.are_cast_compatible(ctx, &inputs, &outputs) {
        return Ok(());
    }
    let list = |types: &[Type]| match types {
        [] => "nothing".to_owned(),
        _ => types.iter().map(|ty| format!("`{}`", ty.display(ctx))).collect::<Vec<_>>().join(", "),
    };
    Err(op.error(ctx, format!("cannot cast {} to {}", list(&inputs), list(&outputs))))
}

interface! {
    /// An op that gives another view of the memory of one of its operands.
    pub trait ViewLike for Op {
        /// The operand that is viewed.
        fn view_source(self, ctx: &Context) -> Value;
        /// The view. By default, the first result.
        fn view_dest(self, ctx: &Context) -> Value { self.base().results(ctx)[0] }
    }
    pub struct DynViewLike(Op) = "mlir::ViewLikeOpInterface" as ViewLikeOpInterface;
}
