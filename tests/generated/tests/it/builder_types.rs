//! The parameters of builders may have any Rust type.

use odsgen_ir::{Builder, Context};

odsgen_macros::include_ops!("builder_types.td");

#[test]
fn impl_trait_and_self_are_taken_anywhere_in_a_type() {
    let ctx = &mut Context::new();
    register(ctx);
    let body = odsgen_ir::parse(ctx, "").unwrap().body(ctx);
    let b = &mut Builder::at_end(ctx, body);
    let two = 2;
    assert_eq!(b.create(CallOp::of(|| &123)).value(b), 3);
    assert_eq!(b.create(IntoOp::of(7_u8)).value(b), 7);
    assert_eq!(b.create(SumOp::of(vec![|| two], &|| 3)).value(b), 5);
    let first = b.create(LaterOp::of());
    assert_eq!(first.value(b), 2);
    assert_eq!(b.create(LaterOp::of().f(|| "abc").others(&[first])).value(b), 4);
    assert_eq!(SizedType::of(b, None::<fn() -> i64>).size(b), 4);
    assert_eq!(SizedType::of(b, Some(|| two)).size(b), 2);
}
