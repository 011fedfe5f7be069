use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Parametric.td");

#[test]
fn a_type() {
    let ctx = &mut crate::context(register);
    let buffer = BufferType::get(ctx, &[2, 3], Type::F32, 16); // !toy.buffer<[2, 3] of f32, align = 16>
    assert_eq!(buffer.shape(ctx), [2, 3]);
    let ty: Type = buffer.into();
    assert_eq!(ty.cast::<BufferType>(ctx), Some(buffer));
    assert_eq!(ty.display(ctx).to_string(), "!toy.buffer<[2, 3] of f32, align = 16>");
}
