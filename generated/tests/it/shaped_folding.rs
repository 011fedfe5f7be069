//! The folders and the builders of tensor and memref.

use expect_test::{Expect, expect};
use odsgen_dialects::{memref, tensor};
use odsgen_ir::prelude::*;

use crate::{after, context, in_function, parse};

/// The canonical form of some ops, the last of which defines `%r` and ends in its type unless that is `index`.
fn canonical(arguments: &str, body: &str) -> String {
    let last = body.lines().last().unwrap();
    let is_index = last.contains(".dim ") || last.contains(".rank ");
    let separators = [" to ", " into ", " -> ", " : "];
    let ty = separators
        .iter()
        .find_map(|it| last.rsplit_once(it))
        .filter(|_| !is_index)
        .map_or("index", |it| it.1);
    let constants = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index";
    let text = in_function(arguments, &format!("{constants}\n{body}\n\"test.keep\"(%r) : ({ty}) -> ()"));
    let printed = after(Pass::CANONICALIZE, &text);
    let ops = printed.lines().filter_map(|line| line.strip_prefix("    ")).filter(|&line| line != "return");
    ops.map(|line| format!("{line}\n")).collect()
}

fn check(cases: &[(&str, &str)], printed: Expect) {
    printed.assert_eq(
        &cases.iter().map(|(arguments, body)| canonical(arguments, body)).collect::<Vec<_>>().join("\n"),
    );
}

/// Like [`check`], for ops on tensors that must come to the same on memrefs.
fn check_both(cases: &[(&str, &str)], printed: Expect) {
    let on_memrefs = |text: &str| {
        let renamed = text.replace("tensor", "memref").replace("%collapsed", "%collapse_shape");
        renamed.replace("%expanded", "%expand_shape")
    };
    for (arguments, body) in cases {
        assert_eq!(
            canonical(&on_memrefs(arguments), &on_memrefs(body)),
            on_memrefs(&canonical(arguments, body))
        );
    }
    check(cases, printed);
}

/// Two reshapes in a row. Each step is the groups, the output shape if it expands, and the new shape.
fn reshapes(from: &str, steps: [(&str, &str, &str); 2]) -> (String, String) {
    let (mut body, mut shape) = (Vec::new(), from);
    for ((groups, sizes, to), (source, result)) in steps.into_iter().zip([("%a", "%b"), ("%b", "%r")]) {
        let op = match sizes {
            "" => format!("collapse_shape {source} [{groups}]"),
            _ => format!("expand_shape {source} [{groups}] output_shape [{sizes}]"),
        };
        body.push(format!("{result} = tensor.{op} : tensor<{shape}f32> into tensor<{to}f32>"));
        shape = to;
    }
    (format!("%a: tensor<{from}f32>, %m: index, %n: index"), body.join("\n"))
}

fn check_reshapes(cases: &[(String, String)], printed: Expect) {
    check_both(&cases.iter().map(|(arguments, body)| (&**arguments, &**body)).collect::<Vec<_>>(), printed);
}

#[test]
fn chains_of_casts_shorten() {
    let forget = "%b = tensor.cast %a : tensor<4x?xf32> to tensor<?x?xf32>";
    let then = |to: &str| format!("{forget}\n%r = tensor.cast %b : tensor<?x?xf32> to tensor<{to}xf32>");
    let cases = ["4x?", "?x?", "4x8", "8x?"].map(then);
    check_both(
        &cases.each_ref().map(|body| ("%a: tensor<4x?xf32>", &**body)),
        expect![[r#"
        "test.keep"(%arg0) : (tensor<4x?xf32>) -> ()

        %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<?x?xf32>
        "test.keep"(%cast) : (tensor<?x?xf32>) -> ()

        %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<4x8xf32>
        "test.keep"(%cast) : (tensor<4x8xf32>) -> ()

        %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<?x?xf32>
        %cast_0 = tensor.cast %cast : tensor<?x?xf32> to tensor<8x?xf32>
        "test.keep"(%cast_0) : (tensor<8x?xf32>) -> ()
    "#]],
    );
}

#[test]
fn a_tensor_cast_that_asserts_a_size_stays() {
    let body = "%b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
                %r = tensor.cast %b : tensor<4xf32> to tensor<?xf32>";
    check(
        &[("%a: tensor<?xf32>", body)],
        expect![[r#"
        %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
        %cast_0 = tensor.cast %cast : tensor<4xf32> to tensor<?xf32>
        "test.keep"(%cast_0) : (tensor<?xf32>) -> ()
    "#]],
    );
}

#[test]
fn sizes_come_from_types_casts_and_reshapes() {
    let a = "%a: tensor<?x4xf32>, %n: index";
    check_both(
        &[
            (a, "%r = tensor.rank %a : tensor<?x4xf32>"),
            (a, "%r = tensor.dim %a, %c1 : tensor<?x4xf32>"),
            (a, "%b = tensor.cast %a : tensor<?x4xf32> to tensor<*xf32>\n%r = tensor.dim %b, %c1 : tensor<*xf32>"),
            (a, "%far = arith.constant 2 : index\n%r = tensor.dim %a, %far : tensor<?x4xf32>"),
            (
                a,
                "%b = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, %n, 4] : tensor<?x4xf32> into tensor<2x?x4xf32>
                 %r = tensor.dim %b, %c1 : tensor<2x?x4xf32>",
            ),
            (
                a,
                "%b = tensor.collapse_shape %a [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
                 %r = tensor.dim %b, %c0 : tensor<?xf32>",
            ),
        ],
        expect![[r#"
            %c2 = arith.constant 2 : index
            "test.keep"(%c2) : (index) -> ()

            %c4 = arith.constant 4 : index
            "test.keep"(%c4) : (index) -> ()

            %c4 = arith.constant 4 : index
            "test.keep"(%c4) : (index) -> ()

            %c2 = arith.constant 2 : index
            %dim = tensor.dim %arg0, %c2 : tensor<?x4xf32>
            "test.keep"(%dim) : (index) -> ()

            "test.keep"(%arg1) : (index) -> ()

            %c4 = arith.constant 4 : index
            %c0 = arith.constant 0 : index
            %dim = tensor.dim %arg0, %c0 : tensor<?x4xf32>
            %0 = arith.muli %dim, %c4 : index
            "test.keep"(%0) : (index) -> ()
        "#]],
    );
}

#[test]
fn sizes_come_from_the_ops_that_are_given_them() {
    let arguments = "%m: index, %n: index, %t: tensor<?x?x?xf32>, %s: tensor<2xi32>, %u: memref<?xf32>, %v: memref<2xindex>";
    let bodies = [
        "%b = tensor.empty(%m, %n) : tensor<?x?xf32>\n%r = tensor.dim %b, %c1 : tensor<?x?xf32>",
        "%b = memref.alloc(%n) : memref<2x?xf32>\n%r = memref.dim %b, %c1 : memref<2x?xf32>",
        "%b = tensor.extract_slice %t[0, 0, 0] [1, %m, %n] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
         %r = tensor.dim %b, %c1 : tensor<?x?xf32>",
        "%b = tensor.reshape %t(%s) : (tensor<?x?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
         %r = tensor.dim %b, %c1 : tensor<?x?xf32>",
        "%b = memref.reshape %u(%v) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
         memref.store %m, %v[%c1] : memref<2xindex>
         %r = memref.dim %b, %c1 : memref<?x?xf32>",
        "%r = tensor.empty(%c1, %n) : tensor<?x?xf32>",
        "%r = memref.alloc(%c1, %n) {alignment = 8} : memref<?x?xf32>",
        "%less = arith.constant -1 : index\n%r = tensor.empty(%less) : tensor<?xf32>",
    ];
    check(
        &bodies.map(|body| (arguments, body)),
        expect![[r#"
        "test.keep"(%arg1) : (index) -> ()

        "test.keep"(%arg1) : (index) -> ()

        "test.keep"(%arg1) : (index) -> ()

        %c1 = arith.constant 1 : index
        %extracted = tensor.extract %arg3[%c1] : tensor<2xi32>
        %0 = arith.index_cast %extracted : i32 to index
        "test.keep"(%0) : (index) -> ()

        %c1 = arith.constant 1 : index
        %0 = memref.load %arg5[%c1] : memref<2xindex>
        memref.store %arg0, %arg5[%c1] : memref<2xindex>
        "test.keep"(%0) : (index) -> ()

        %0 = tensor.empty(%arg1) : tensor<1x?xf32>
        %cast = tensor.cast %0 : tensor<1x?xf32> to tensor<?x?xf32>
        "test.keep"(%cast) : (tensor<?x?xf32>) -> ()

        %alloc = memref.alloc(%arg1) {alignment = 8 : i64} : memref<1x?xf32>
        %cast = memref.cast %alloc : memref<1x?xf32> to memref<?x?xf32>
        "test.keep"(%cast) : (memref<?x?xf32>) -> ()

        %c-1 = arith.constant -1 : index
        %0 = tensor.empty(%c-1) : tensor<?xf32>
        "test.keep"(%0) : (tensor<?xf32>) -> ()
    "#]],
    );
}

#[test]
fn a_size_at_each_link_of_a_long_chain_stays_within_the_rewrite_limit() {
    let link = |at: usize| {
        format!(
            "%t{next} = tensor.insert %n into %t{at}[%c1] : tensor<?xindex>
             %n{at} = tensor.dim %t{next}, %c0 : tensor<?xindex>
             \"test.keep\"(%n{at}) : (index) -> ()\n",
            next = at + 1
        )
    };
    let body = (0..500).map(link).collect::<String>() + "%r = tensor.dim %t2, %c0 : tensor<?xindex>";
    let printed = canonical("%t0: tensor<?xindex>, %n: index", &body);
    assert!(printed.lines().nth_back(1).unwrap().contains("tensor.dim %arg0"), "{printed}");
}

#[test]
fn two_reshapes_become_one_or_none() {
    check_reshapes(
        &[
            reshapes("?x", [("[0, 1]", "%m, %n", "?x?x"), ("[0, 1]", "", "?x")]),
            reshapes("?x4x", [("[0, 1]", "", "?x"), ("[0, 1]", "%m, 4", "?x4x")]),
            reshapes("2x3x4x", [("[0, 1], [2]", "", "6x4x"), ("[0, 1]", "", "24x")]),
            reshapes("?x", [("[0, 1]", "%m, 6", "?x6x"), ("[0], [1, 2]", "%m, 2, 3", "?x2x3x")]),
            reshapes("?x4x8x", [("[0, 1, 2]", "", "?x"), ("[0, 1]", "%m, 32", "?x32x")]),
            reshapes("6x4x", [("[0, 1]", "", "24x"), ("[0, 1, 2]", "2, 3, 4", "2x3x4x")]),
            reshapes("?x", [("[0, 1, 2]", "%m, %n, 4", "?x?x4x"), ("[0], [1, 2]", "", "?x?x")]),
            reshapes("1x1x", [("", "", ""), ("", "1", "1x")]),
        ],
        expect![[r#"
            "test.keep"(%arg0) : (tensor<?xf32>) -> ()

            "test.keep"(%arg0) : (tensor<?x4xf32>) -> ()

            %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
            "test.keep"(%collapsed) : (tensor<24xf32>) -> ()

            %expanded = tensor.expand_shape %arg0 [[0, 1, 2]] output_shape [%arg1, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
            "test.keep"(%expanded) : (tensor<?x2x3xf32>) -> ()

            %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2]] : tensor<?x4x8xf32> into tensor<?x32xf32>
            "test.keep"(%collapsed) : (tensor<?x32xf32>) -> ()

            %expanded = tensor.expand_shape %arg0 [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
            "test.keep"(%expanded) : (tensor<2x3x4xf32>) -> ()

            %c4 = arith.constant 4 : index
            %0 = arith.muli %arg2, %c4 : index
            %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%arg1, %0] : tensor<?xf32> into tensor<?x?xf32>
            "test.keep"(%expanded) : (tensor<?x?xf32>) -> ()

            %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<1x1xf32> into tensor<1xf32>
            "test.keep"(%collapsed) : (tensor<1xf32>) -> ()
        "#]],
    );
}

#[test]
fn reshapes_that_may_move_a_boundary_stay() {
    for (arguments, body) in [
        reshapes("?x?x", [("[0, 1]", "", "?x"), ("[0, 1]", "%m, %n", "?x?x")]),
        reshapes("2x3x", [("[0, 1]", "", "6x"), ("[0, 1]", "3, 2", "3x2x")]),
        reshapes("?x0x", [("[0, 1]", "", "?x"), ("[0, 1]", "%m, 0", "?x0x")]),
        reshapes("?x4x", [("[0, 1]", "", "?x"), ("[0, 1]", "4, %m", "4x?x")]),
        reshapes("4x4x", [("[0, 1], [2]", "2, 2, 4", "2x2x4x"), ("[0], [1, 2]", "", "2x8x")]),
    ] {
        assert_eq!(canonical(&arguments, &body).matches("_shape %").count(), 2, "{body}");
    }
}

#[test]
fn reshapes_of_constants_and_casts() {
    check(
        &[
            (
                "",
                "%b = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
                 %r = tensor.expand_shape %b [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>",
            ),
            (
                "%x: f32",
                "%b = tensor.splat %x : tensor<2x2xf32>
                 %r = tensor.collapse_shape %b [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>",
            ),
            (
                "%a: memref<2x3xf32, strided<[3, 1], offset: 5>>",
                "%b = memref.cast %a : memref<2x3xf32, strided<[3, 1], offset: 5>> to memref<?x3xf32, strided<[3, 1], offset: ?>>
                 %r = memref.collapse_shape %b [[0, 1]] : memref<?x3xf32, strided<[3, 1], offset: ?>> into memref<?xf32, strided<[1], offset: ?>>",
            ),
        ],
        expect![[r#"
            %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
            "test.keep"(%cst) : (tensor<2x2xi32>) -> ()

            %splat = tensor.splat %arg0 : tensor<4xf32>
            "test.keep"(%splat) : (tensor<4xf32>) -> ()

            %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<2x3xf32, strided<[3, 1], offset: 5>> into memref<6xf32, strided<[1], offset: 5>>
            %cast = memref.cast %collapse_shape : memref<6xf32, strided<[1], offset: 5>> to memref<?xf32, strided<[1], offset: ?>>
            "test.keep"(%cast) : (memref<?xf32, strided<[1], offset: ?>>) -> ()
        "#]],
    );
}

#[test]
fn builders_infer_result_types() {
    let ctx = &mut context();
    let module = parse(ctx, &in_function("%n: index", ""));
    let end = module.walk(ctx).last().unwrap();
    let n = Mixed::from(end.parent_block(ctx).unwrap().argument(ctx, 0));
    let b = &mut Builder::before(ctx, end);

    let [zero, one, two, four] = [0, 1, 2, 4].map(Mixed::Static);
    let empty = b.create(tensor::EmptyOp::build_with_sizes(&[n, four], Type::F32)).result(b);
    let slice =
        b.create(tensor::ExtractSliceOp::build_inferred(empty, &[one, zero], &[two, four], &[one, one]));
    let wide =
        b.create(tensor::ExpandShapeOp::build_inferred(slice.result(b), &[0..1, 1..3], &[two, two, two]));
    b.create(tensor::CollapseShapeOp::build_inferred(wide.result(b), &[0..2, 2..3]));
    assert_eq!(tensor::sizes(b, empty), [n, four]);

    let buffer = b.create(memref::AllocOp::build_with_sizes(&[n, four], Type::F32)).memref(b);
    let view = b.create(memref::SubViewOp::build_inferred(buffer, &[one, zero], &[two, four], &[two, one]));
    let wide =
        b.create(memref::ExpandShapeOp::build_inferred(view.result(b), &[0..1, 1..3], &[two, two, two]));
    b.create(memref::CollapseShapeOp::build_inferred(wide.result(b), &[0..1, 1..3]));
    b.create(memref::DimOp::build_at(buffer, 0));
    module.verify(b).unwrap();
    expect![[r#"
        module {
          func.func @f(%arg0: index) {
            %0 = tensor.empty(%arg0) : tensor<?x4xf32>
            %extracted_slice = tensor.extract_slice %0[1, 0] [2, 4] [1, 1] : tensor<?x4xf32> to tensor<2x4xf32>
            %expanded = tensor.expand_shape %extracted_slice [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
            %collapsed = tensor.collapse_shape %expanded [[0, 1], [2]] : tensor<2x2x2xf32> into tensor<4x2xf32>
            %c0 = arith.constant 0 : index
            %alloc = memref.alloc(%arg0) : memref<?x4xf32>
            %subview = memref.subview %alloc[1, 0] [2, 4] [2, 1] : memref<?x4xf32> to memref<2x4xf32, strided<[8, 1], offset: 4>>
            %expand_shape = memref.expand_shape %subview [[0], [1, 2]] output_shape [2, 2, 2] : memref<2x4xf32, strided<[8, 1], offset: 4>> into memref<2x2x2xf32, strided<[8, 2, 1], offset: 4>>
            %collapse_shape = memref.collapse_shape %expand_shape [[0], [1, 2]] : memref<2x2x2xf32, strided<[8, 2, 1], offset: 4>> into memref<2x4xf32, strided<[8, 1], offset: 4>>
            %c0_0 = arith.constant 0 : index
            %dim = memref.dim %alloc, %c0_0 : memref<?x4xf32>
            return
          }
        }"#]].assert_eq(&module.display(b).to_string());

    b.create(memref::CollapseShapeOp::build_inferred(wide.result(b), &[0..2, 2..3]));
    expect!["`memref.collapse_shape` merges dimensions that are not contiguous"]
        .assert_eq(module.verify(b).unwrap_err().message());
}
