odsgen_macros::include_ops!("Ops.td");

fn misuse(op: ScaleOp, ctx: &odsgen_ir::Context) {
    op.set_factor(ctx, 2);
}

fn main() {}
