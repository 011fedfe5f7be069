use expect_test::expect;
use odsgen_dialects::linalg::{ConvInputNWCFilterWCFOp, FillOp, MatmulOp, TypeFn};
use odsgen_ir::prelude::*;

use super::{function, reject};
use crate::{context, parse, round_trip};

/// `op` on operands of these types, of which the last is the output.
fn applied(op: &str, types: &[&str]) -> String {
    let (output, inputs) = types.split_last().unwrap();
    let names: Vec<_> = (0..inputs.len()).map(|index| format!("%{index}")).collect();
    let arguments: String = names.iter().zip(inputs).map(|(name, ty)| format!("{name}: {ty}, ")).collect();
    let operands = format!("ins({} : {}) outs(%out : {output})", names.join(", "), inputs.join(", "));
    function(&format!("{arguments}%out: {output}"), &format!("linalg.{op} {operands}"))
}

fn written_out(op: &str, block: &str) -> String {
    let generic = format!(
        "\"linalg.{op}\"(%v, %v, %o) <{{operandSegmentSizes = array<i32: 2, 1>}}> ({{
        ^bb0(%a: f32, %b: f32, %c: f32):\n{block}\nlinalg.yield %r : f32
        }}) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()"
    );
    function("%v: memref<4xf32>, %o: memref<f32>", &generic)
}

#[test]
fn syntax() {
    round_trip(
        "func.func @f(%a: tensor<3xi8>, %b: tensor<3x2xi16>, %c: tensor<4x2xi32>, %s: i32, %z: memref<complex<f32>>,
                      %v: memref<?xcomplex<f32>>) {
          %0 = linalg.fill ins(%s : i32) outs(%c : tensor<4x2xi32>) {tag} -> tensor<4x2xi32>
          %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>,
              affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>}
              ins(%a, %b : tensor<3xi8>, tensor<3x2xi16>) outs(%0 : tensor<4x2xi32>) -> tensor<4x2xi32>
          linalg.dot ins(%v, %v : memref<?xcomplex<f32>>, memref<?xcomplex<f32>>) outs(%z : memref<complex<f32>>)
          return
        }",
        expect![[r#"
            #map = affine_map<(d0, d1, d2) -> (d2)>
            #map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
            #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
            module {
              func.func @f(%arg0: tensor<3xi8>, %arg1: tensor<3x2xi16>, %arg2: tensor<4x2xi32>, %arg3: i32, %arg4: memref<complex<f32>>, %arg5: memref<?xcomplex<f32>>) {
                %0 = linalg.fill {tag} ins(%arg3 : i32) outs(%arg2 : tensor<4x2xi32>) -> tensor<4x2xi32>
                %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<3xi8>, tensor<3x2xi16>) outs(%0 : tensor<4x2xi32>) -> tensor<4x2xi32>
                linalg.dot ins(%arg5, %arg5 : memref<?xcomplex<f32>>, memref<?xcomplex<f32>>) outs(%arg4 : memref<complex<f32>>)
                return
              }
            }"#]],
    );
}

#[test]
fn a_block_that_the_syntax_would_lose_prints_generically() {
    round_trip(
        &written_out("dot", "%p = arith.mulf %b, %a fastmath<fast> : f32\n%r = arith.addf %p, %c : f32"),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<4xf32>, %arg1: memref<f32>) {
                "linalg.dot"(%arg0, %arg0, %arg1) <{operandSegmentSizes = array<i32: 2, 1>}> ({
                ^bb0(%arg2: f32, %arg3: f32, %arg4: f32):
                  %0 = arith.mulf %arg3, %arg2 fastmath<fast> : f32
                  %1 = arith.addf %0, %arg4 : f32
                  linalg.yield %1 : f32
                }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
                return
              }
            }"#]],
    );
}

#[test]
fn maps_that_mlir_has_cached_are_dropped() {
    let dot = written_out("dot", "%p = arith.mulf %a, %b : f32\n%r = arith.addf %c, %p : f32");
    let ctx = &mut context();
    let module = parse(ctx, &dot.replace("}) :", "}) {linalg.memoized_indexing_maps = [], tag} :"));
    assert!(module.display(ctx).to_string().contains("linalg.dot {tag} ins("));
}

#[test]
fn rejections() {
    let (square, cube) = ("memref<4x4xf32>", "memref<4x4x4xf32>");
    let remapped = |op, loops, maps: [&str; 3], types: &[&str]| {
        let maps = maps.map(|map| format!("affine_map<({loops}) -> ({map})>")).join(", ");
        applied(&format!("{op} indexing_maps = [{maps}]"), types)
    };
    let matmul = |lhs, ty| remapped("matmul", "m, n, k", [lhs, "k, n", "m, n"], &[ty, square, square]);
    let batch = |maps, ty| remapped("batch_matmul", "b, m, n, k", maps, &[ty, cube, cube]);
    let conv = |attrs| {
        applied(
            &format!("conv_1d_input_nwc_filter_wcf {attrs}"),
            &["memref<1x6x1xf32>", "memref<2x1x1xf32>", "memref<1x3x1xf32>"],
        )
    };
    reject(
        &[
            applied("matmul", &[square, square]),
            applied("matmul", &[cube, square, square]),
            applied("matmul", &["memref<4x5xf32>", square, square]),
            applied("matmul", &["memref<*xf32>", square, square]),
            applied("matmul", &["memref<4x4xindex>"; 3]),
            applied("matmul", &["memref<4x4xf16>", square, "memref<4x4xbf16>"]),
            applied("matmul {cast = 1}", &[square; 3]),
            applied("matmul indexing_maps = []", &[square; 3]),
            applied("matmul_column_major", &[square, "memref<4x4xf64>", square]),
            applied("fill", &["f64", square]),
            applied("fill", &["memref<f32>", square]),
            matmul("m, n", square),
            matmul("m", "memref<4xf32>"),
            matmul("m, k + 1", square),
            batch(["m, b, k", "b, k, n", "b, m, n"], cube),
            batch(["k, m", "b, k, n", "b, m, n"], square),
            batch(["b, m, k", "b, k, n", "b, n, m"], cube),
            conv("{strides = dense<1> : tensor<1xi64>}"),
            conv("{strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<1xi64>}"),
            conv("{strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}"),
            written_out("dot", "%p = arith.mulf %a, %b : f32\n%r = arith.subf %c, %p : f32"),
            written_out("dot", "%r = arith.negf %r : f32"),
        ],
        expect![[r#"
            `linalg.matmul` needs the operands `ins(A, B) outs(C)`
            `linalg.matmul` needs `A` to have rank 2, but it is `memref<4x4x4xf32>`
            `linalg.matmul` runs loop #2 5 time(s), but dimension 0 of operand #1 has size 4
            `linalg.matmul` needs `A` to have a rank, but it is `memref<*xf32>`
            `linalg.matmul` cannot apply `mul` to elements of `index`
            `linalg.matmul` cannot cast elements of `f16` to `bf16`
            `linalg.matmul` needs `cast` to be way to read integers in a cast, but it is 1 : i64
            `linalg.matmul` needs 3 indexing maps, but has 0
            `linalg.matmul_column_major` needs `B` to have elements of `f32`, but it is `memref<4x4xf64>`
            `linalg.fill` needs `output` to have the element type of `value`, `f64`, but it is `memref<4x4xf32>`
            `linalg.fill` needs `value` to be a scalar, but it is `memref<f32>`
            `linalg.matmul` cannot index `A` by the map that it is given: it may use only the loops that the definition gives it
            `linalg.matmul` cannot index `A` by the map that it is given: a broadcast must keep the reduction loops
            `linalg.matmul` cannot index `A` by the map that it is given: each index must be another of the op's loops
            `linalg.batch_matmul` cannot index `A` by the map that it is given: a batch dimension must stay in its place
            `linalg.batch_matmul` cannot index `A` by the map that it is given: a broadcast cannot also transpose
            `linalg.batch_matmul` cannot index `C` by the map that it is given: that map cannot be changed
            `linalg.conv_1d_input_nwc_filter_wcf` lacks the attribute `dilations` (dense i64 elements in shape [1])
            `linalg.conv_1d_input_nwc_filter_wcf` needs `strides` to be dense i64 elements in shape [1], but it is dense<1> : tensor<2xi64>
            `linalg.conv_1d_input_nwc_filter_wcf` reaches index 6 in dimension 1 of operand #0, whose size is 6
            `linalg.dot` has a block that computes something other than its definition
            `linalg.dot` has a block that computes something other than its definition
        "#]],
    );
}

#[test]
fn builders_and_accessors() {
    let ctx = &mut context();
    let arguments = "%a: tensor<2x2xi8>, %c: tensor<2x2xi32>, %s: i32, %m: memref<?x?x?xf32>";
    let module = parse(ctx, &function(arguments, ""));
    let last = module.walk(ctx).last().unwrap();
    let &[a, c, scalar, buffer] = last.parent_block(ctx).unwrap().arguments(ctx) else {
        panic!("there are four")
    };
    let b = &mut Builder::before(ctx, last);
    let filled = b.create(FillOp::build(scalar, c)).result(b, 0);
    let product = b.create(MatmulOp::build(a, a, filled).cast(TypeFn::CastUnsigned));
    let conv = b.create(ConvInputNWCFilterWCFOp::build(buffer, buffer, buffer, [2], [3]));
    let refusal = b.try_create(FillOp::build(scalar, a)).err().unwrap();
    module.verify(b).unwrap();

    expect![
        "`linalg.fill` needs `output` to have the element type of `value`, `i32`, but it is `tensor<2x2xi8>`"
    ]
    .assert_eq(refusal.message());
    assert_eq!((product.a(b), product.c(b), conv.dilations(b)), (a, filled, [3]));
    let first_op = |ctx: &Context| product.region(ctx).ops(ctx).next().unwrap().name(ctx).to_owned();
    assert_eq!(first_op(b), "arith.extui");
    product.set_cast(b, TypeFn::CastSigned);
    product.rebuild_body(b).unwrap();
    assert_eq!(first_op(b), "arith.extsi");

    conv.set_strides(b, [5]);
    let conv = conv.cast::<DynStructured>(b).unwrap();
    expect!["affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 5 + d3 * 3, d4)>"]
        .assert_eq(&conv.operand_maps(b)[0].display(b).to_string());
    assert_eq!(conv.loop_kinds(b)[2..], [LoopKind::Parallel, LoopKind::Reduction, LoopKind::Reduction]);
}
