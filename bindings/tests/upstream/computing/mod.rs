//! `vector`, `linalg`, `gpu`, `bufferization` and `tosa`, held against `mlir-opt`.

mod built;
mod named;

use odsgen_ir::{Context, PrintOptions};

use super::agreed;

const SAMPLES: [(&str, &str); 5] = [
    ("bufferization", include_str!("bufferization.mlir")),
    ("gpu", include_str!("gpu.mlir")),
    ("linalg", include_str!("linalg.mlir")),
    ("tosa", include_str!("tosa.mlir")),
    ("vector", include_str!("vector.mlir")),
];

fn context() -> Context {
    let mut ctx = super::context();
    ctx.allow_unregistered(true);
    ctx
}

#[track_caller]
fn reprint(text: &str, options: PrintOptions) -> String {
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    module.display_with(ctx, options).to_string()
}

#[test]
#[ignore = "needs MLIR 22"]
fn both_forms_mean_what_they_do_to_mlir() {
    for (dialect, text) in SAMPLES {
        let custom = agreed(text);
        assert_eq!(reprint(&custom, PrintOptions::default()), custom);
        let quoted = custom.lines().filter(|line| line.contains(&format!("\"{dialect}.")));
        assert_eq!(quoted.filter(|line| !line.contains("tosa.const")).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn the_samples_have_every_op_whose_syntax_is_written_by_hand() {
    let ctx = context();
    for (dialect, text) in SAMPLES {
        let own = ctx.op_defs().filter(|def| def.name.split('.').next() == Some(dialect));
        for def in own.filter(|def| def.hooks.syntax.is_some()) {
            assert!(text.contains(def.name), "{}", def.name);
        }
    }
}

const VALUES: &str =
    "%t: tensor<4xf32>, %v: vector<4xf32>, %k: vector<4xi1>, %x: f32, %i: index, %c: tensor<i1>";

fn in_function(op: &str) -> String {
    format!("func.func @f({VALUES}) {{\n{op}\nreturn\n}}")
}

#[test]
#[ignore = "needs MLIR 22"]
fn what_a_syntax_cannot_say_stays_generic() {
    for op in [
        r#"%0 = "vector.outerproduct"(%v, %x) : (vector<4xf32>, f32) -> vector<8xf32>"#,
        r#"%0 = "vector.mask"(%k) ({ %1 = arith.negf %x : f32 vector.yield %x : f32 }) : (vector<4xi1>) -> f32"#,
        r#"%0 = "vector.transfer_read"(%t, %i, %i) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
            permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, index) -> vector<4xf32>"#,
        r#"%0 = "linalg.transpose"(%t, %t) <{permutation = array<i64: 0>}> ({
            ^bb0(%a: f32, %b: f32): linalg.yield %b : f32 }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"#,
        r#"%0 = "linalg.elementwise"(%t, %t) <{kind = #linalg.elementwise_kind<exp>,
            operandSegmentSizes = array<i32: 1, 1>}> ({
            ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"#,
        r#""gpu.launch"(%i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}>
            ({ gpu.terminator }) : (index, index, index, index, index, index) -> ()"#,
        r#"builtin.module { "tosa.variable"() <{sym_name = "v", type = i8, var_shape = dense<2> : tensor<1xindex>,
            initial_value = dense<0> : tensor<4xi8>}> : () -> () }"#,
    ] {
        let name = op.split('"').nth(1).unwrap();
        let printed = reprint(&in_function(op), PrintOptions::default());
        assert!(printed.contains(&format!("\"{name}\"(")), "{printed}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn faults_of_syntax_are_told() {
    for (op, message) in [
        ("%0 = vector.outerproduct %x, %v : f32, vector<4xf32>", "expected a 1-D vector"),
        ("%0 = vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<4x4xf32>", "need an affine map"),
        ("%0 = vector.transfer_read %t[%i], %x : tensor<4xf32>, f32", "expected a vector"),
        ("vector.mask %k, %v { } : vector<4xi1>", "needs a result to stand in for"),
        ("%0 = vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>", "at least one index"),
        ("linalg.map { arith.negf } ins(%t : tensor<4xf32>)", "and 1 in `outs`"),
        ("linalg.reduce { arith.addf } dimensions = [0]", "expected 1 value(s) in `ins`"),
        (
            "%0 = linalg.transpose ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) permutation = [-1]",
            "each dimension of its output once",
        ),
        (
            "linalg.elementwise kind=#linalg.elementwise_kind<add> outs(%t : tensor<4xf32>)",
            "needs the operands `ins(lhs, rhs) outs(O)`",
        ),
        ("gpu.launch blocks(%a) in (%b = %i)", "a name for each of x, y and z"),
        ("tosa.variable @v : tensor<*xf32>", "needs a type that has a rank"),
    ] {
        let error = odsgen_ir::parse(&mut context(), &in_function(op)).unwrap_err().to_string();
        assert!(error.contains(message), "{op}\n{error}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn the_number_of_shared_buffers_is_listed_in_the_generic_form_only() {
    let count = "workgroup_attributions = 0 : i64";
    let function = format!(
        r#""gpu.func"() <{{function_type = () -> ()}}> ({{ gpu.return }}) {{sym_name = "f", {count}}}"#
    );
    assert!(agreed(&format!("gpu.module @m {{ {function} : () -> () }}")).contains("gpu.func @f() {"));

    let text = format!("gpu.module @m {{ gpu.func @f() attributes {{{count}}} {{ gpu.return }} }}");
    let error = odsgen_ir::parse(&mut context(), &text).unwrap_err();
    assert_eq!(error.message(), "this dictionary has `workgroup_attributions`, which the op already has");
    assert!(odsgen_test_support::mlir::run("mlir-opt", &["-"], &text).is_err());
}

#[test]
#[ignore = "needs MLIR 22"]
fn a_masked_op_is_not_merged_with_a_plain_one() {
    let sum = "vector.reduction <add>, %v : vector<4xf32> into f32";
    let text = in_function(&format!(
        "%0 = {sum}\n%1 = vector.mask %k {{ {sum} }} : vector<4xi1> -> f32\n%2 = {sum}
        \"a.use\"(%0, %1, %2) : (f32, f32, f32) -> ()"
    ));
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, &text).unwrap();
    odsgen_ir::rewrite::cse(*module, ctx);
    let printed = module.display(ctx).to_string();
    assert!(printed.contains("{ vector.reduction") && printed.contains("(%0, %1, %0)"), "{printed}");
}
