//! `--linalg-fuse-reshape-by-expansion`.

use expect_test::{Expect, expect};
use odsgen_dialects::linalg::FUSE_RESHAPE_BY_EXPANSION;
use odsgen_ir::Pass;

use crate::{after, in_function};

/// A generic on `i32`, named `name`, whose last operand is its output. It adds up its inputs and some indices.
fn generic(name: &str, kinds: &str, operands: &[(&str, &str, &str)], indices: &[usize]) -> String {
    let list = |items: Vec<String>| items.join(", ");
    let loops = list((0..kinds.len()).map(|at| format!("d{at}")).collect());
    let maps = list(operands.iter().map(|(_, _, map)| format!("affine_map<({loops}) -> ({map})>")).collect());
    let kinds = list(
        kinds.chars().map(|it| format!("{:?}", if it == 'r' { "reduction" } else { "parallel" })).collect(),
    );
    let ((out, shape, _), inputs) = operands.split_last().unwrap();
    let values = list(inputs.iter().map(|it| it.0.to_owned()).collect());
    let types = list(inputs.iter().map(|it| format!("tensor<{}xi32>", it.1)).collect());
    let arguments = list((0..operands.len()).map(|at| format!("%e{at}: i32")).collect());
    let (mut body, mut sum) = (String::new(), "%e0".to_owned());
    for dim in indices {
        body += &format!(
            "%i{dim} = linalg.index {dim} : index\n%n{dim} = arith.index_cast %i{dim} : index to i32\n"
        );
    }
    for term in
        (1..inputs.len()).map(|at| format!("%e{at}")).chain(indices.iter().map(|dim| format!("%n{dim}")))
    {
        body += &format!("{term}s = arith.addi {sum}, {term} : i32\n");
        sum = term + "s";
    }
    format!(
        "{name} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
           ins({values} : {types}) outs({out} : tensor<{shape}xi32>) {{
         ^bb0({arguments}):\n{body}linalg.yield {sum} : i32\n}} -> tensor<{shape}xi32>\n"
    )
}

fn keep(value: &str, shape: &str) -> String {
    format!("\"test.keep\"({value}) : (tensor<{shape}xi32>) -> ()\n")
}

fn fused(arguments: &str, body: &[&str], printed: Expect) {
    printed.assert_eq(&after(FUSE_RESHAPE_BY_EXPANSION, &in_function(arguments, &body.join("\n"))));
}

#[track_caller]
fn untouched(arguments: &str, body: &[&str]) {
    let text = in_function(arguments, &body.join("\n"));
    assert_eq!(after(FUSE_RESHAPE_BY_EXPANSION, &text), after(Pass::new("", "", |_, _| Ok(())), &text));
}

#[test]
fn a_collapse_fuses_into_its_user() {
    let operands =
        [("%flat", "?x?x?", "d2, d0, d1"), ("%b", "?x?x?", "d1, d2, d0"), ("%out", "?x?x?", "d1, d2, d0")];
    fused(
        "%a: tensor<?x?x4x?xi32>, %b: tensor<?x?x?xi32>, %out: tensor<?x?x?xi32>",
        &[
            "%flat = tensor.collapse_shape %a [[0], [1, 2], [3]] : tensor<?x?x4x?xi32> into tensor<?x?x?xi32>",
            &generic("%sum", "ppp", &operands, &[0, 1, 2]),
            &keep("%sum", "?x?x?"),
        ],
        expect![[r##"
            #map = affine_map<(d0, d1, d2, d3) -> (d3, d0, d1, d2)>
            #map1 = affine_map<(d0, d1, d2, d3) -> (d2, d3, d0, d1)>
            #map2 = affine_map<(d0, d1) -> (d0 * 4 + d1)>
            module {
              func.func @f(%arg0: tensor<?x?x4x?xi32>, %arg1: tensor<?x?x?xi32>, %arg2: tensor<?x?x?xi32>) {
                %c0 = arith.constant 0 : index
                %c1 = arith.constant 1 : index
                %dim = tensor.dim %arg0, %c1 : tensor<?x?x4x?xi32>
                %dim_0 = tensor.dim %arg1, %c0 : tensor<?x?x?xi32>
                %dim_1 = tensor.dim %arg1, %c1 : tensor<?x?x?xi32>
                %expanded = tensor.expand_shape %arg1 [[0], [1], [2, 3]] output_shape [%dim_0, %dim_1, %dim, 4] : tensor<?x?x?xi32> into tensor<?x?x?x4xi32>
                %dim_2 = tensor.dim %arg2, %c0 : tensor<?x?x?xi32>
                %dim_3 = tensor.dim %arg2, %c1 : tensor<?x?x?xi32>
                %expanded_4 = tensor.expand_shape %arg2 [[0], [1], [2, 3]] output_shape [%dim_2, %dim_3, %dim, 4] : tensor<?x?x?xi32> into tensor<?x?x?x4xi32>
                %0 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %expanded : tensor<?x?x4x?xi32>, tensor<?x?x?x4xi32>) outs(%expanded_4 : tensor<?x?x?x4xi32>) {
                ^bb0(%in: i32, %in_5: i32, %out: i32):
                  %1 = linalg.index 0 : index
                  %2 = linalg.index 1 : index
                  %3 = affine.apply #map2(%1, %2)
                  %4 = arith.index_cast %3 : index to i32
                  %5 = linalg.index 2 : index
                  %6 = arith.index_cast %5 : index to i32
                  %7 = linalg.index 3 : index
                  %8 = arith.index_cast %7 : index to i32
                  %9 = arith.addi %in, %in_5 : i32
                  %10 = arith.addi %9, %4 : i32
                  %11 = arith.addi %10, %6 : i32
                  %12 = arith.addi %11, %8 : i32
                  linalg.yield %12 : i32
                } -> tensor<?x?x?x4xi32>
                %collapsed = tensor.collapse_shape %0 [[0], [1], [2, 3]] : tensor<?x?x?x4xi32> into tensor<?x?x?xi32>
                "test.keep"(%collapsed) : (tensor<?x?x?xi32>) -> ()
                return
              }
            }"##]],
    );
}

#[test]
fn an_expand_fuses_into_its_producer() {
    let operands = ["%a", "%b", "%out"].map(|name| (name, "?x?", "d0, d1"));
    fused(
        "%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %out: tensor<?x?xi32>, %m: index, %n: index",
        &[
            &generic("%sum", "pp", &operands, &[0, 1]),
            "%wide = tensor.expand_shape %sum [[0], [1, 2, 3]] output_shape [%m, %n, 4, 5]
               : tensor<?x?xi32> into tensor<?x?x4x5xi32>",
            &keep("%wide", "?x?x4x5"),
        ],
        expect![[r##"
            #map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
            #map1 = affine_map<(d0, d1, d2) -> (d0 * 20 + d1 * 5 + d2)>
            module {
              func.func @f(%arg0: tensor<?x?xi32>, %arg1: tensor<?x?xi32>, %arg2: tensor<?x?xi32>, %arg3: index, %arg4: index) {
                %c0 = arith.constant 0 : index
                %dim = tensor.dim %arg0, %c0 : tensor<?x?xi32>
                %expanded = tensor.expand_shape %arg0 [[0], [1, 2, 3]] output_shape [%dim, %arg4, 4, 5] : tensor<?x?xi32> into tensor<?x?x4x5xi32>
                %dim_0 = tensor.dim %arg1, %c0 : tensor<?x?xi32>
                %expanded_1 = tensor.expand_shape %arg1 [[0], [1, 2, 3]] output_shape [%dim_0, %arg4, 4, 5] : tensor<?x?xi32> into tensor<?x?x4x5xi32>
                %dim_2 = tensor.dim %arg2, %c0 : tensor<?x?xi32>
                %expanded_3 = tensor.expand_shape %arg2 [[0], [1, 2, 3]] output_shape [%dim_2, %arg4, 4, 5] : tensor<?x?xi32> into tensor<?x?x4x5xi32>
                %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_1 : tensor<?x?x4x5xi32>, tensor<?x?x4x5xi32>) outs(%expanded_3 : tensor<?x?x4x5xi32>) {
                ^bb0(%in: i32, %in_4: i32, %out: i32):
                  %1 = linalg.index 0 : index
                  %2 = arith.index_cast %1 : index to i32
                  %3 = linalg.index 1 : index
                  %4 = linalg.index 2 : index
                  %5 = linalg.index 3 : index
                  %6 = affine.apply #map1(%3, %4, %5)
                  %7 = arith.index_cast %6 : index to i32
                  %8 = arith.addi %in, %in_4 : i32
                  %9 = arith.addi %8, %2 : i32
                  %10 = arith.addi %9, %7 : i32
                  linalg.yield %10 : i32
                } -> tensor<?x?x4x5xi32>
                "test.keep"(%0) : (tensor<?x?x4x5xi32>) -> ()
                return
              }
            }"##]],
    );
}

#[test]
fn permuted_maps_keep_each_loops_parts_together() {
    let operands =
        [("%a", "210x6x4", "d1, d0, d2"), ("%b", "210x4", "d1, d2"), ("%out", "6x4x210", "d0, d2, d1")];
    fused(
        "%a: tensor<210x6x4xi32>, %b: tensor<210x4xi32>, %out: tensor<6x4x210xi32>",
        &[
            &generic("%sum", "ppp", &operands, &[0, 1, 2]),
            "%wide = tensor.expand_shape %sum [[0, 1], [2], [3, 4, 5]] output_shape [2, 3, 4, 5, 6, 7]
               : tensor<6x4x210xi32> into tensor<2x3x4x5x6x7xi32>",
            &keep("%wide", "2x3x4x5x6x7"),
        ],
        expect![[r##"
            #map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d2, d3, d4, d0, d1, d5)>
            #map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d2, d3, d4, d5)>
            #map2 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d5, d2, d3, d4)>
            #map3 = affine_map<(d0, d1) -> (d0 * 3 + d1)>
            #map4 = affine_map<(d0, d1, d2) -> (d0 * 42 + d1 * 7 + d2)>
            module {
              func.func @f(%arg0: tensor<210x6x4xi32>, %arg1: tensor<210x4xi32>, %arg2: tensor<6x4x210xi32>) {
                %expanded = tensor.expand_shape %arg0 [[0, 1, 2], [3, 4], [5]] output_shape [5, 6, 7, 2, 3, 4] : tensor<210x6x4xi32> into tensor<5x6x7x2x3x4xi32>
                %expanded_0 = tensor.expand_shape %arg1 [[0, 1, 2], [3]] output_shape [5, 6, 7, 4] : tensor<210x4xi32> into tensor<5x6x7x4xi32>
                %expanded_1 = tensor.expand_shape %arg2 [[0, 1], [2], [3, 4, 5]] output_shape [2, 3, 4, 5, 6, 7] : tensor<6x4x210xi32> into tensor<2x3x4x5x6x7xi32>
                %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_0 : tensor<5x6x7x2x3x4xi32>, tensor<5x6x7x4xi32>) outs(%expanded_1 : tensor<2x3x4x5x6x7xi32>) {
                ^bb0(%in: i32, %in_2: i32, %out: i32):
                  %1 = linalg.index 0 : index
                  %2 = linalg.index 1 : index
                  %3 = affine.apply #map3(%1, %2)
                  %4 = arith.index_cast %3 : index to i32
                  %5 = linalg.index 2 : index
                  %6 = linalg.index 3 : index
                  %7 = linalg.index 4 : index
                  %8 = affine.apply #map4(%5, %6, %7)
                  %9 = arith.index_cast %8 : index to i32
                  %10 = linalg.index 5 : index
                  %11 = arith.index_cast %10 : index to i32
                  %12 = arith.addi %in, %in_2 : i32
                  %13 = arith.addi %12, %4 : i32
                  %14 = arith.addi %13, %9 : i32
                  %15 = arith.addi %14, %11 : i32
                  linalg.yield %15 : i32
                } -> tensor<2x3x4x5x6x7xi32>
                "test.keep"(%0) : (tensor<2x3x4x5x6x7xi32>) -> ()
                return
              }
            }"##]],
    );
}

#[test]
fn a_reduction_splits_and_a_dynamic_stride_is_a_symbol() {
    let operands = [("%flat", "?", "d1"), ("%b", "3x12", "d0, d1"), ("%out", "3", "d0")];
    fused(
        "%a: tensor<2x?xi32>, %b: tensor<3x12xi32>, %out: tensor<3xi32>",
        &[
            "%flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x?xi32> into tensor<?xi32>",
            &generic("%sum", "pr", &operands, &[1]),
            &keep("%sum", "3"),
        ],
        expect![[r##"
            #map = affine_map<(d0, d1, d2) -> (d1, d2)>
            #map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
            #map2 = affine_map<(d0, d1, d2) -> (d0)>
            #map3 = affine_map<(d0, d1)[s0] -> (d0 + d1 * s0)>
            module {
              func.func @f(%arg0: tensor<2x?xi32>, %arg1: tensor<3x12xi32>, %arg2: tensor<3xi32>) {
                %c1 = arith.constant 1 : index
                %dim = tensor.dim %arg0, %c1 : tensor<2x?xi32>
                %cast = tensor.cast %arg1 : tensor<3x12xi32> to tensor<3x?xi32>
                %expanded = tensor.expand_shape %cast [[0], [1, 2]] output_shape [3, 2, %dim] : tensor<3x?xi32> into tensor<3x2x?xi32>
                %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction", "reduction"]} ins(%arg0, %expanded : tensor<2x?xi32>, tensor<3x2x?xi32>) outs(%arg2 : tensor<3xi32>) {
                ^bb0(%in: i32, %in_0: i32, %out: i32):
                  %1 = linalg.index 1 : index
                  %2 = linalg.index 2 : index
                  %3 = affine.apply #map3(%2, %1)[%dim]
                  %4 = arith.index_cast %3 : index to i32
                  %5 = arith.addi %in, %in_0 : i32
                  %6 = arith.addi %5, %4 : i32
                  linalg.yield %6 : i32
                } -> tensor<3xi32>
                "test.keep"(%0) : (tensor<3xi32>) -> ()
                return
              }
            }"##]],
    );
}

#[test]
fn a_size_that_comes_after_the_generic_is_worked_out_if_it_can_be() {
    let arguments = "%a: tensor<?xi32>, %out: tensor<?xi32>";
    let sum = generic("%sum", "p", &[("%a", "?", "d0"), ("%out", "?", "d0")], &[]);
    let late = "%n = \"test.size\"() : () -> index";
    let expand = |size, shape| {
        let op = format!("%wide = tensor.expand_shape %sum [[0, 1]] output_shape [%n, {size}]");
        format!("{op} : tensor<?xi32> into tensor<{shape}xi32>\n{}", keep("%wide", shape))
    };
    fused(
        arguments,
        &[&sum, late, &expand("4", "?x4")],
        expect![[r##"
        #map = affine_map<(d0) -> (d0 floordiv 4)>
        #map1 = affine_map<(d0, d1) -> (d0, d1)>
        module {
          func.func @f(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>) {
            %c0 = arith.constant 0 : index
            %dim = tensor.dim %arg1, %c0 : tensor<?xi32>
            %0 = affine.apply #map(%dim)
            %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%0, 4] : tensor<?xi32> into tensor<?x4xi32>
            %expanded_0 = tensor.expand_shape %arg1 [[0, 1]] output_shape [%0, 4] : tensor<?xi32> into tensor<?x4xi32>
            %1 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<?x4xi32>) outs(%expanded_0 : tensor<?x4xi32>) {
            ^bb0(%in: i32, %out: i32):
              linalg.yield %in : i32
            } -> tensor<?x4xi32>
            %2 = "test.size"() : () -> index
            "test.keep"(%1) : (tensor<?x4xi32>) -> ()
            return
          }
        }"##]],
    );
    untouched(arguments, &[&sum, late, &expand("0", "?x0")]);
}

#[test]
fn a_loop_that_slides_a_window_is_not_split() {
    let operands = [("%image", "9", "d0 + d1"), ("%flat", "4", "d1"), ("%out", "6", "d0")];
    untouched(
        "%image: tensor<9xi32>, %window: tensor<2x2xi32>, %out: tensor<6xi32>",
        &[
            "%flat = tensor.collapse_shape %window [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>",
            &generic("%sum", "pr", &operands, &[]),
            &keep("%sum", "6"),
        ],
    );
}

#[test]
fn a_value_that_meets_its_own_expansion_is_not_expanded_for_ever() {
    let operands = [("%row", "1x4", "d0, d1"), ("%x", "4", "d1"), ("%out", "1x4", "d0, d1")];
    untouched(
        "%a: tensor<4xi32>, %out: tensor<1x4xi32>",
        &[
            &generic("%x", "p", &[("%a", "4", "d0"), ("%a", "4", "d0")], &[]),
            "%row = tensor.expand_shape %x [[0, 1]] output_shape [1, 4] : tensor<4xi32> into tensor<1x4xi32>",
            &generic("%sum", "pp", &operands, &[]),
            &keep("%sum", "1x4"),
        ],
    );
}

#[test]
fn a_group_with_two_dynamic_sizes_is_left_alone() {
    untouched(
        "%a: tensor<?x?xi32>, %out: tensor<?xi32>",
        &[
            "%flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>",
            &generic("%sum", "p", &[("%flat", "?", "d0"), ("%out", "?", "d0")], &[]),
            &keep("%sum", "?"),
        ],
    );
}
