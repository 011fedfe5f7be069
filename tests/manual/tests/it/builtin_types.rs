#[test]
fn types_and_attributes() -> odsgen_ir::Result<()> {
    use odsgen_ir::{Attr, Context, Type, TypeKind};

    let mut ctx = Context::new();
    let ty = Type::tensor(&ctx, &[2], Type::F32);
    assert_eq!(ty, Type::parse(&mut ctx, "tensor<2xf32>")?);
    assert!(matches!(ty.kind(&ctx), TypeKind::Tensor { element: Type::F32, .. }));

    let weights = Attr::dense(&ctx, ty, &[0.5f32, 2.0]).unwrap();
    assert_eq!(weights.display(&ctx).to_string(), "dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>");
    Ok(())
}
