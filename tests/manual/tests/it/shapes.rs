use odsgen_dialects::tensor;
use odsgen_ir::prelude::*;

#[test]
fn builders_infer_types() {
    let ctx = &mut crate::context(|_| {});
    let (mut builder, [size]) = crate::in_block(ctx, ["index"]);
    let (b, n) = (&mut builder, Mixed::from(size));
    let [zero, one, two, four] = [0, 1, 2, 4].map(Mixed::Static);
    let empty = b.create(tensor::EmptyOp::build_with_sizes(&[n, four], Type::F32)).result(b);
    let slice =
        b.create(tensor::ExtractSliceOp::build_inferred(empty, &[one, zero], &[two, four], &[one, one]));
    let wide =
        b.create(tensor::ExpandShapeOp::build_inferred(slice.result(b), &[0..1, 1..3], &[two, two, two]));
    assert_eq!(wide.result(b).ty(b).display(b).to_string(), "tensor<2x2x2xf32>");
}

#[test]
fn a_reshape_is_read() {
    let text = "%sum, %m, %n = unrealized_conversion_cast to tensor<?x?xi32>, index, index
        %wide = tensor.expand_shape %sum [[0], [1, 2, 3]] output_shape [%m, %n, 4, 5]
  : tensor<?x?xi32> into tensor<?x?x4x5xi32>";
    assert!(crate::read(|_| {}, text).contains("into tensor<?x?x4x5xi32>"));
}
