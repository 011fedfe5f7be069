use odsgen_ir::builtin::UnrealizedConversionCastOp;
use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("tests/defs/Pairs.td");

impl CallLike for CallOp {
    fn call_target(self, ctx: &Context) -> CallTarget {
        CallTarget::Symbol(self.callee(ctx))
    }

    fn arg_operands(self, ctx: &Context) -> &[Value] {
        self.inputs(ctx)
    }
}

impl LoopLike for LoopOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.base().regions(ctx)
    }

    fn is_defined_outside_of_loop(self, ctx: &Context, value: Value) -> bool {
        value != self.varying(ctx) && value.parent_region(ctx) != Some(self.body(ctx))
    }
}

impl Inliner for hooks::Dialect {
    fn can_inline_op(op: Op, ctx: &Context, _: Op) -> bool {
        !op.is::<SwapOp>(ctx)
    }

    fn convert(b: &mut Builder, value: Value, ty: Type) -> Option<Value> {
        (!ty.is_float(b)).then(|| UnrealizedConversionCastOp::create(b, &[value], &[ty]).result(b, 0))
    }
}
