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
