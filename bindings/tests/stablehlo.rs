//! Reading and printing StableHLO and CHLO. `with_jax.py` shows that JAX agrees about `syntax.mlir`.

use odsgen_ir::prelude::*;
use odsgen_ir::{PrintOptions, parse};

const SYNTAX: &str = include_str!("syntax.mlir");

fn context() -> Context {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    odsgen_bindings::register(&mut ctx);
    ctx
}

fn in_function(op: &str) -> String {
    format!("func.func @f(%s: tensor<f32>, %m: tensor<2x3xf32>, %x: tensor<1x4x2xf32>) {{\n{op}\nreturn\n}}")
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn every_syntax_prints_as_it_was_read_and_says_all_that_the_generic_form_does() {
    let ctx = &mut context();
    let module = parse(ctx, SYNTAX).unwrap();
    assert_eq!(module.display(ctx).to_string().trim_end(), SYNTAX.trim_end());
    let generic = module.display_with(ctx, PrintOptions::GENERIC).to_string();
    assert_eq!(parse(ctx, &generic).unwrap().display(ctx).to_string().trim_end(), SYNTAX.trim_end());
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn other_spellings_give_the_same_attribute() {
    let ctx = &mut context();
    let raw = "#stablehlo.conv<raw input_feature_dimension = 1, kernel_input_feature_dimension = 1, \
               output_feature_dimension = 1>";
    for (other, usual) in [
        ("#stablehlo.type_extensions<bounds = [?, 4]>", "#stablehlo.bounds<?, 4>"),
        (
            "#stablehlo.gather<index_vector_dim = 0, offset_dims = [1],>",
            "#stablehlo.gather<offset_dims = [1]>",
        ),
        ("#chlo.ragged_dot<rhs_group_dimensions = [],>", "#chlo.ragged_dot<>"),
        (raw, "#stablehlo.conv<[b, f]x[o, i]->[b, f]>"),
    ] {
        let attr = Attr::parse(ctx, other).unwrap();
        assert_eq!(attr, Attr::parse(ctx, usual).unwrap());
        assert_eq!(attr.display(ctx).to_string(), usual);
    }
    let senseless = Attr::parse(ctx, "#stablehlo.conv<raw input_batch_dimension = 7>").unwrap();
    let text = senseless.display(ctx).to_string();
    assert_eq!(Attr::parse(ctx, &text).unwrap(), senseless);
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn a_quantized_constant_keeps_both_of_its_types() {
    let ctx = &mut context();
    let rest = "() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 2.0:3>>";
    let module = parse(ctx, &format!("%0 = stablehlo.constant{rest}")).unwrap();
    assert!(module.display(ctx).to_string().contains(&format!("\"stablehlo.constant\"{rest}")));
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn top_k_keeps_a_flag_at_its_default() {
    let ctx = &mut context();
    let rest = ", k = 2, is_stable = true) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)";
    let module = parse(ctx, &in_function(&format!("chlo.top_k(%m{rest}"))).unwrap();
    assert!(module.display(ctx).to_string().contains(rest));
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn mistakes_are_located_errors() {
    let convolution = |numbers: &str, window: &str| {
        format!(
            "stablehlo.convolution(%x, %x) dim_numbers = {numbers}x[0, o, i]->[b, 0, f], window = {{{window}}} \
             {{batch_group_count = 1, feature_group_count = 1}} \
             : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x4xf32>"
        )
    };
    let reduce = |applied: &str, dimension: i64| {
        format!(
            "stablehlo.reduce(%m init: %s) applies {applied} across dimensions = [{dimension}] \
             : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>"
        )
    };
    for (op, message) in [
        (convolution("[b, 1, f]", ""), "once each"),
        (convolution("[b, 0, f]", "pad = [[1]]"), "a low and a high padding"),
        (convolution("[b, 0, f]", "stride = [1], stride = [1]"), "expected `pad` or"),
        (convolution("[b, 0, f]", "stride = [0]"), "do not fit"),
        (convolution("[b, 0, f]", "stride = [2]"), "(tensor<1x2x4xf32>) are inferred"),
        (reduce("arith.addf", 0), "an op of StableHLO"),
        (reduce("stablehlo.add", -1), "do not fit"),
        ("stablehlo.add %s, %s : (tensor<f32>) -> tensor<f32>".into(), "2 input(s)"),
        ("stablehlo.complex %s, %s : tensor<f32>".into(), "complex numbers"),
        ("stablehlo.tuple %s : tensor<f32>".into(), "a tuple type"),
        ("stablehlo.reduce_precision %s, format = e5 : tensor<f32>".into(), "e5m10"),
        ("stablehlo.slice %m [0:1, 0:4] : (tensor<2x3xf32>) -> tensor<1x4xf32>".into(), "do not fit"),
        ("stablehlo.transpose %m, dims = [0, 0] : (tensor<2x3xf32>) -> tensor<2x2xf32>".into(), "do not fit"),
    ] {
        let error = parse(&mut context(), &in_function(&op)).expect_err(&op).to_string();
        assert!(error.contains(":2:") && error.contains(message), "{op}\n{error}");
    }
}

#[test]
#[ignore = "needs a checkout of StableHLO at STABLEHLO_DIR"]
fn builders_infer_result_types_or_refuse() {
    use odsgen_bindings::stablehlo::*;

    let ctx = &mut context();
    let function = parse(ctx, &in_function("")).unwrap().body(ctx).first_op(ctx).unwrap();
    let block = function.region(ctx, 0).entry(ctx).unwrap();
    let (scalar, matrix) = (block.argument(ctx, 0), block.argument(ctx, 1));
    let b = &mut Builder::at_start(ctx, block);
    let [inner, unequal] = [1, 0].map(|rhs| DotDimensionNumbersAttr::get(b, &[], &[], &[1], &[rhs]));
    for (op, ty) in [
        (*b.create(CompareOp::build(matrix, matrix, ComparisonDirection::LT)), "tensor<2x3xi1>"),
        (*b.create(ComplexOp::build(scalar, scalar)), "tensor<complex<f32>>"),
        (*b.create(ConcatenateOp::build(&[matrix, matrix], 1)), "tensor<2x6xf32>"),
        (*b.create(PadOp::build(matrix, scalar, &[1, 0], &[0, -1], &[0, 1])), "tensor<3x4xf32>"),
        (*b.create(DotGeneralOp::build(matrix, matrix, inner)), "tensor<2x2xf32>"),
        (*b.create(TupleOp::build(&[scalar])), "tuple<tensor<f32>>"),
    ] {
        assert_eq!(op.result(b, 0).ty(b).display(b).to_string(), ty);
    }
    assert!(b.try_create(DotGeneralOp::build(matrix, matrix, unequal)).is_err());
    assert!(b.try_create(ConcatenateOp::build(&[], 0)).is_err());
    function.verify(b).unwrap();
}
