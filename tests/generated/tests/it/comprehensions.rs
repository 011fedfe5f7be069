//! A `.tc` file by itself, with no other dialect registered.

use expect_test::expect;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

mod toy {
    odsgen_macros::include_ops!("comprehensions.tc", dialect = "toy");
}

/// A module that starts with values of these types.
fn values<const N: usize>(ctx: &mut Context, types: [&str; N]) -> (ModuleOp, [Value; N]) {
    toy::register(ctx);
    let module =
        odsgen_ir::parse(ctx, &format!("%v:{N} = unrealized_conversion_cast to {}", types.join(", ")))
            .unwrap();
    (module, module.walk(ctx).last().unwrap().results(ctx).try_into().unwrap())
}

fn at_end(ctx: &mut Context, module: ModuleOp) -> Builder<'_> {
    let block = module.region(ctx, 0).entry(ctx).unwrap();
    Builder::at_end(ctx, block)
}

/// The generic form of the last op, once the module's custom form has been read back.
fn generic(ctx: &mut Context, module: ModuleOp) -> String {
    module.verify(ctx).unwrap();
    let (custom, generic) =
        (module.display(ctx).to_string(), module.display_with(ctx, PrintOptions::GENERIC).to_string());
    assert!(!custom.contains('"'), "{custom}");
    assert_eq!(
        odsgen_ir::parse(ctx, &custom).unwrap().display_with(ctx, PrintOptions::GENERIC).to_string(),
        generic
    );
    generic
        .lines()
        .skip(2)
        .take_while(|line| line.starts_with(' '))
        .map(|line| format!("{}\n", &line[2..]))
        .collect()
}

#[test]
fn attributes_of_every_kind_and_the_output_as_second_argument() {
    let ctx = &mut Context::new();
    let (module, [a, x, out]) = values(ctx, ["tensor<2x3xf32>", "tensor<3xf32>", "tensor<2xf32>"]);
    let op =
        at_end(ctx, module).create(toy::ResidualOp::build(a, x, out, 1.5, [1, 2, 3, 4, 5, 6]).flag(true));
    assert_eq!((op.x(ctx), op.x_(ctx), op.scale(ctx), op.count(ctx)), (x, out, 1.5, -3));
    assert_eq!((op.bias(ctx), op.grid(ctx)[4], op.sizes(ctx).len()), ([0.5, 1.0], 5, 0));
    assert_eq!((op.flag(ctx), op.last(ctx)), (Some(true), None));
    expect![[r#"
        %1 = "toy.residual"(%0#0, %0#1, %0#2) <{flag = true, grid = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>, operandSegmentSizes = array<i32: 2, 1>, scale = 1.500000e+00 : f32}> ({
        ^bb0(%arg0: f32, %arg1: f32, %arg2: f32):
          %2 = "arith.mulf"(%arg0, %arg1) : (f32, f32) -> f32
          %3 = "arith.subf"(%2, %arg2) : (f32, f32) -> f32
          "linalg.yield"(%3) : (f32) -> ()
        }) : (tensor<2x3xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<2xf32>
    "#]].assert_eq(&generic(ctx, module));
}

#[test]
fn several_outputs() {
    let ctx = &mut Context::new();
    let (module, [all, labels, best, label]) =
        values(ctx, ["tensor<?xf64>", "tensor<?xi8>", "tensor<f64>", "tensor<i32>"]);
    let op = at_end(ctx, module).create(toy::ArgMaxOp::build(all, labels, best, label));
    assert_eq!(op.loop_kinds(ctx)[..], [LoopKind::Reduction]);
    expect![[r#"
        %1:2 = "toy.arg_max"(%0#0, %0#1, %0#2, %0#3) <{operandSegmentSizes = array<i32: 2, 2>}> ({
        ^bb0(%arg0: f64, %arg1: i8, %arg2: f64, %arg3: i32):
          %2 = "arith.maximumf"(%arg2, %arg0) : (f64, f64) -> f64
          %3 = "arith.cmpf"(%arg0, %arg2) {predicate = 2 : i64} : (f64, f64) -> i1
          %4 = "arith.extui"(%arg1) : (i8) -> i32
          %5 = "arith.select"(%3, %4, %arg3) : (i1, i32, i32) -> i32
          "linalg.yield"(%2, %5) : (f64, i32) -> ()
        }) : (tensor<?xf64>, tensor<?xi8>, tensor<f64>, tensor<i32>) -> (tensor<f64>, tensor<i32>)
    "#]]
    .assert_eq(&generic(ctx, module));
}

#[test]
fn attributes_in_indices_and_fixed_sizes() {
    let ctx = &mut Context::new();
    let (module, [input, factor, output, wide]) =
        values(ctx, ["memref<9x3xf32>", "f32", "memref<4x?xf32>", "memref<9x4xf32>"]);
    let op =
        at_end(ctx, module).create(toy::SampleOp::build(input, factor, output, &[0, 2]).grid([0, 0, 3, 0]));
    expect!["affine_map<(d0, d1) -> ((d0 * 2 + 2) mod 100, d1)>"]
        .assert_eq(&op.operand_maps(ctx)[0].display(ctx).to_string());
    expect![[r#"
        "toy.sample"(%0#0, %0#1, %0#2) <{grid = dense<[[0, 0], [3, 0]]> : tensor<2x2xi16>, operandSegmentSizes = array<i32: 2, 1>, steps = [0, 2]}> ({
        ^bb0(%arg0: f32, %arg1: f32, %arg2: f32):
          %1 = "arith.negf"(%arg0) : (f32) -> f32
          %2 = "arith.mulf"(%1, %arg1) : (f32, f32) -> f32
          "linalg.yield"(%2) : (f32) -> ()
        }) : (memref<9x3xf32>, f32, memref<4x?xf32>) -> ()
    "#]].assert_eq(&generic(ctx, module));

    let fault = |ctx: &Context| format!("{}\n", module.verify(ctx).unwrap_err().message());
    op.set_steps(ctx, &[0, 3]);
    let mut faults = fault(ctx);
    op.set_in_(ctx, wide);
    faults += &fault(ctx);
    op.set_period(ctx, 0);
    faults += &fault(ctx);
    op.set_steps(ctx, &[1]);
    expect![[r#"
        `toy.sample` reaches index 11 in dimension 0 of operand #0, whose size is 9
        `toy.sample` needs dimension 1 of `in` to be 3, but it is `memref<9x4xf32>`
        `toy.sample` has attributes that make it divide an index by less than 1
        `toy.sample` needs an integer at position 1 of `steps`
    "#]]
    .assert_eq(&(faults + &fault(ctx)));
}

#[test]
fn any_rank_and_a_chosen_cast() {
    let ctx = &mut Context::new();
    let (module, [narrow, wide]) = values(ctx, ["memref<2x3x4xi8>", "memref<2x3x4xi32>"]);
    let op = at_end(ctx, module).create(toy::Value::build(narrow, narrow, wide));
    assert_eq!((op.loop_kinds(ctx).len(), op.how(ctx)), (3, toy::TypeFn::CastUnsigned));
    expect![[r#"
        "toy.widen"(%0#0, %0#0, %0#1) <{operandSegmentSizes = array<i32: 2, 1>}> ({
        ^bb0(%arg0: i8, %arg1: i8, %arg2: i32):
          %1 = "arith.extui"(%arg0) : (i8) -> i32
          %2 = "arith.extsi"(%arg1) : (i8) -> i32
          %3 = "arith.addi"(%1, %2) : (i32, i32) -> i32
          "linalg.yield"(%3) : (i32) -> ()
        }) : (memref<2x3x4xi8>, memref<2x3x4xi8>, memref<2x3x4xi32>) -> ()
    "#]]
    .assert_eq(&generic(ctx, module));
}
