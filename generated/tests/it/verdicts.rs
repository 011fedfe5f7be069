//! Which texts are valid, where that is easily got wrong.

use expect_test::expect;

use crate::{context, in_function, parse, reject};

const ARGUMENTS: &str = r#"%i: index, %t: tensor<12xi8>, %e: tensor<2xf16, "a">, %s: memref<1xindex>,
    %m: memref<4xi8, strided<[1]>>, %d: memref<?xi8, strided<[1]>>, %u: memref<1xi8, strided<[1]>>"#;

#[test]
fn these_are_valid() {
    let body = r#"
        memref.view %m[%i][] : memref<4xi8, strided<[1]>> to memref<1xf32>
        memref.realloc %m : memref<4xi8, strided<[1]>> to memref<8xi8, strided<[1]>>
        memref.reshape %m(%s) : (memref<4xi8, strided<[1]>>, memref<1xindex>) -> memref<4xi8>
        memref.expand_shape %d [[0, 1]] output_shape [1, %i] : memref<?xi8, strided<[1]>> into memref<1x?xi8>
        memref.collapse_shape %u [] : memref<1xi8, strided<[1]>> into memref<i8>
        "memref.alloc"(%i) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xi8>
        arith.extf %e : tensor<2xf16, "a"> to tensor<2xf32, "a">
        "u.a"() {v = [#linalg.unary_fn<exp>, #linalg.elementwise_kind<select>]} : () -> ()"#;
    let ctx = &mut context();
    assert_eq!(parse(ctx, &in_function(ARGUMENTS, body)).walk(ctx).count(), 11);
}

#[test]
fn these_are_not() {
    let cases = [
        r#"arith.extf %e : tensor<2xf16, "a"> to tensor<2xf32, "b">"#,
        r#"arith.bitcast %e : tensor<2xf16, "a"> to tensor<2xi16>"#,
        r#""u.a"() {v = #arith.fastmth<fast>} : () -> ()"#,
        "tensor.expand_shape %t [[0, 1]] output_shape [2, 6] : tensor<12xi8> into tensor<3x4xi8>",
        "memref.expand_shape %m [[0, 1]] output_shape [2, 2]
            : memref<4xi8, strided<[1]>> into memref<2x2xi8, strided<[2, 1]>>",
    ];
    reject(
        &cases.map(|case| in_function(ARGUMENTS, case)),
        expect![[r#"
        `arith.extf` breaks its constraint: a tensor keeps its encoding
        `arith.bitcast` breaks its constraint: a tensor keeps its encoding
        the dialect `arith` has no attribute `fastmth`
        `tensor.expand_shape` is given the sizes [2, 6], but its result has [3, 4]
        `memref.expand_shape` needs its result to have no layout, unlike `memref<2x2xi8, strided<[2, 1]>>`
    "#]],
    );
}

#[test]
fn a_negative_case_of_a_wide_switch_keeps_its_sign() {
    let ctx = &mut context();
    let text = in_function("%k: i64", "cf.switch %k : i64, [default: ^a, -5: ^a]\n^a:");
    assert!(parse(ctx, &text).display(ctx).to_string().contains(" -5: ^bb1"));
}

#[test]
fn else_ifs_nest_to_any_depth() {
    let ctx = &mut context();
    let text = in_function("%c: i1", &("scf.if %c {} else {".repeat(3000) + &"}".repeat(3000)));
    assert_eq!(parse(ctx, &text).display(ctx).to_string().matches("else").count(), 3000);
}
