use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("RustInDefinitions.td");

#[test]
fn builders_and_methods() {
    let ctx = &mut crate::context(register);
    let b = &mut Builder::new(ctx);
    let wide = b.create(ConstantOp::build_int(7).width(64));
    assert_eq!(wide.result(b).ty(b), Type::I64);
    assert!(!wide.is_zero(b) && b.create(PortableOp::build(0)).is_zero(b));

    let repeat = b.create(RepeatOp::build_with_count(wide.result(b)).body(|_, _| {}));
    assert_eq!(repeat.region(b).arguments(b).len(), 1);
}
