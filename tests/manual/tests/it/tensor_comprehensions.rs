use odsgen_dialects::arith::AddFOp;
use odsgen_dialects::linalg::{GenericOp, IteratorType};
use odsgen_ir::prelude::*;

pub mod toy {
    odsgen_macros::include_ops!("Ops.tc", dialect = "toy");
}

mod extended {
    odsgen_macros::include_ops!("Erf.td", "Erf.tc", dialect = "extended");
}

#[test]
fn an_op_is_built_and_read() {
    let ctx = &mut crate::context(toy::register);
    let (mut b, [lhs, rhs, init]) =
        crate::in_block(ctx, ["tensor<4x8xi8>", "tensor<4x8xi8>", "tensor<4xi32>"]);
    let op = b.create(toy::RowDotOp::build(lhs, rhs, init));
    assert_eq!(op.c(&b), init);

    let text = "%lhs, %rhs, %init = unrealized_conversion_cast to tensor<4x8xi8>, tensor<4x8xi8>, tensor<4xi32>
        %0 = toy.row_dot ins(%lhs, %rhs : tensor<4x8xi8>, tensor<4x8xi8>) outs(%init : tensor<4xi32>) -> tensor<4xi32>";
    assert!(crate::read(toy::register, text).contains("= toy.row_dot ins("));
}

#[test]
fn a_function_is_added() {
    let ctx = &mut crate::context(extended::register);
    let (mut b, [vector]) = crate::in_block(ctx, ["tensor<4xf32>"]);
    let op = b.create(extended::ErfOp::build(vector, vector));
    assert!(op.walk(&b).any(|op| op.name(&b) == "math.erf"));
}

#[test]
fn a_generic_is_built() -> Result<()> {
    let ctx = &mut crate::context(|_| {});
    let maps = ["affine_map<(i, j) -> (i, j)>", "affine_map<(i, j) -> (i)>"]
        .map(|text| Attr::parse(ctx, text).unwrap().as_affine_map(ctx).unwrap().clone());
    let (mut b, [matrix, init]) = crate::in_block(ctx, ["tensor<4x8xf32>", "tensor<4xf32>"]);
    let kinds = [IteratorType::Parallel, IteratorType::Reduction];
    let sums = b.create(GenericOp::build_with_body(&[matrix], &[init], &maps, &kinds, |b, elements| {
        vec![b.create(AddFOp::build(elements[0], elements[1])).result(b)]
    }));
    sums.verify(&b)
}
