use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Interfaces.td");

impl Cost for MulOp {
    fn cycles(self, _: &Context) -> u32 {
        3
    }
}

#[test]
fn an_untyped_op_has_a_cost() {
    let ctx = &mut crate::context(register);
    let op = *Builder::new(ctx).create(MulOp::build());
    let mut total = 0;
    if let Some(cost) = op.cast::<DynCost>(ctx) {
        total += cost.cycles(ctx);
    }
    assert_eq!(total, 3);
}

odsgen_ir::attachable!(DynCost, odsgen_dialects::arith::MulIOp);

impl Cost for odsgen_dialects::arith::MulIOp {
    fn cycles(self, _: &Context) -> u32 {
        4
    }
}

#[test]
fn an_op_of_another_crate_gets_an_interface() {
    let ctx = &mut crate::context(register);
    let (mut b, [x]) = crate::in_block(ctx, ["i32"]);
    let product = b.create(odsgen_dialects::arith::MulIOp::build(x, x));
    assert!(!product.is::<DynCost>(ctx));
    ctx.attach_interface::<DynCost, odsgen_dialects::arith::MulIOp>();
    assert_eq!(product.cast::<DynCost>(ctx).unwrap().cycles(ctx), 4);
    assert!(product.implements(ctx, "toy::Cost") && product.is_pure(ctx));
}
