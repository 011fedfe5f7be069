use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("CalcOps.td");

/// Builds `%1 = calc.add %0, %0`.
fn double(b: &mut Builder, x: Value) -> Value {
    b.create(AddOp::build(x, x)).sum(b)
}

#[test]
fn builds_and_prints() -> Result<()> {
    let ctx = &mut Context::new();
    register(ctx);
    let module = odsgen_ir::parse(ctx, "%0 = calc.constant 21")?;
    let constant = module.walk(ctx).find_map(|op| op.cast::<ConstantOp>(ctx)).unwrap();
    let half = constant.result(ctx);
    double(&mut Builder::after(ctx, constant), half);
    assert!(module.display(ctx).to_string().contains("%1 = calc.add %0, %0"));
    module.verify(ctx)
}
