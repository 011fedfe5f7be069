//! The named ops against MLIR's own tools.

use std::path::PathBuf;

use odsgen_dialects::linalg::{CONVERT_TO_LOOPS, GENERALIZE_NAMED_OPS};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;
use odsgen_test_support::mlir;

use super::after;
use super::cases::{Case, POOLING, PRODUCTS, Window};
use crate::{context, parse};

/// The text between the first `open` and the next `close`.
fn between<'t>(text: &'t str, open: &str, close: &str) -> &'t str {
    let inside = text.split_once(open).and_then(|(_, rest)| rest.split_once(close));
    inside.unwrap_or_else(|| panic!("no `{open}..{close}` in:\n{text}")).0
}

/// A case in the language of `mlir-linalg-ods-gen`. As its users did, it lists the taps but no channel.
fn definition(case: &Case) -> String {
    let tensor = |operand: usize| {
        let extents: Vec<_> = (0..case.shape(operand).len()).map(|size| format!("S{size}")).collect();
        format!("T{operand}: f32({})", extents.join(", "))
    };
    let access = |operand: usize| {
        let mut axes = 0..;
        let index =
            |text: &str| match (text.split_once('+').map(|it| (it, axes.next().unwrap())), case.window) {
                (Some(((at, tap), axis)), Window::Strided) => format!("{at} * strides[{axis}] + {tap}"),
                (Some(((at, tap), axis)), Window::Dilated) => {
                    format!("{at} * strides[{axis}] + {tap} * dilations[{axis}]")
                }
                _ => text.to_owned(),
            };
        format!(
            "T{operand}({})",
            case.operands[operand].split_whitespace().map(index).collect::<Vec<_>>().join(", ")
        )
    };
    let attributes: Vec<_> =
        case.attributes().iter().map(|(name, values)| format!("{name}: {}xi64", values.len())).collect();
    let attributes =
        if attributes.is_empty() { String::new() } else { format!("attr({})", attributes.join(", ")) };
    let listed: Vec<_> = case.operands[1].split(' ').filter(|name| name.starts_with('k')).collect();
    let ([a, b, c], [read_a, read_b, read_c]) = ([0, 1, 2].map(tensor), [0, 1, 2].map(access));
    format!(
        "ods_def<Op>: def op({a}, {b}) -> ({c}) {attributes} {{ {read_c} = add<{}>({read_c}, mul({read_a}, {read_b})); }}",
        listed.join(", ")
    )
}

/// The maps in the C++ that the tool writes, with the case's attributes for their symbols.
fn reference_maps(ctx: &mut Context, case: &Case, cpp: &str) -> Vec<AffineMap> {
    let symbol = |name: &str| {
        let Some(read) =
            cpp.lines().find(|line| name.starts_with("cst") && line.contains(&format!("auto {name} =")))
        else {
            return AffineExpr::Constant(0);
        };
        let (_, values) =
            case.attributes().into_iter().find(|(attribute, _)| read.contains(attribute)).unwrap();
        AffineExpr::Constant(values[between(read, "({", "})").trim().parse::<usize>().unwrap()] as i64)
    };
    let map = |operand: usize| {
        let arguments = between(cpp, &format!("map{operand} = AffineMap::get("), "context)");
        let (counts, results) = arguments.split_once('{').unwrap_or((arguments, ""));
        let counts: Vec<u32> = counts.split(',').filter_map(|count| count.trim().parse().ok()).collect();
        let names =
            |prefix, count| (0..count).map(|it| format!("{prefix}{it}")).collect::<Vec<_>>().join(", ");
        let results = results.trim_end_matches([',', ' ', '}']);
        let text =
            format!("affine_map<({})[{}] -> ({results})>", names("d", counts[0]), names("s", counts[1]));
        let replaced = between(cpp, &format!("map{operand}.replaceDimsAndSymbols({{}}, {{"), "}");
        let symbols: Vec<_> = replaced.split(',').map(|name| symbol(name.trim())).collect();
        let results = &Attr::parse(ctx, &text).unwrap().as_affine_map(ctx).unwrap().results;
        AffineMap::new(counts[0], 0, results.iter().map(|result| result.substitute(&[], &symbols)))
    };
    (0..3).map(map).collect()
}

#[test]
#[ignore = "needs MLIR 13's mlir-linalg-ods-gen"]
fn maps_agree_with_the_reference_tool() {
    let prefix = std::env::var_os("MLIR_13_PREFIX").map_or("/usr/lib/llvm-13".into(), PathBuf::from);
    let tool = prefix.join("bin/mlir-linalg-ods-gen");
    for case in &PRODUCTS {
        let ctx = &mut context();
        let cpp = mlir::run(tool.to_str().unwrap(), &["--gen-impl"], &definition(case)).unwrap();
        let wanted = reference_maps(ctx, case, &cpp);
        let module = parse(ctx, &case.function(case.elements()));
        let op = module.walk(ctx).find_map(|op| op.cast::<DynStructured>(ctx)).unwrap();
        assert_eq!(op.indexing_maps(ctx).into_iter().cloned().collect::<Vec<_>>(), wanted, "{}", case.name);

        let parallel = wanted[2].results.len();
        let is_right =
            |(position, kind): (usize, &LoopKind)| (*kind == LoopKind::Parallel) == (position < parallel);
        assert!(op.loop_kinds(ctx).iter().enumerate().all(is_right), "{}", case.name);
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn shared_ops_are_the_same_as_mlirs() {
    let shared = ["matmul", "matvec", "vecmat", "dot", "batch_matmul", "conv_1d", "conv_2d", "conv_3d"];
    let types = [
        ["f32"; 3],
        ["i8", "i16", "i32"],
        ["i1"; 3],
        ["f16", "f64", "f32"],
        ["i64", "f32", "i16"],
        ["index", "i8", "i32"],
        ["i8", "i1", "bf16"],
    ];
    let cases = PRODUCTS.iter().filter(|case| shared.contains(&case.name)).chain([&POOLING]);
    let mut functions: Vec<_> = cases.flat_map(|case| types.map(|it| case.function(it))).collect();
    functions.extend(
        types.map(|it| PRODUCTS[0].function(it).replace("{}", "{cast = #linalg.type_fn<cast_unsigned>}")),
    );
    functions.push(super::function(
        "%s: i8, %m: memref<2x?xi8>",
        "linalg.fill ins(%s : i8) outs(%m : memref<2x?xi8>)",
    ));
    let text: String = functions.iter().map(|function| format!("module {{ {function} }}\n")).collect();

    let ctx = &mut context();
    let (custom, generic) = (mlir::opt(&[], &text), mlir::opt(&["--mlir-print-op-generic"], &text));
    let ours = parse(ctx, &text).display_with(ctx, PrintOptions::GENERIC).to_string();
    assert_eq!(mlir::opt(&["--mlir-print-op-generic"], &ours), generic);
    assert_eq!(parse(ctx, &generic).display(ctx).to_string(), custom.trim_end());
    assert_eq!(
        after(GENERALIZE_NAMED_OPS, &text),
        mlir::opt(&["--linalg-generalize-named-ops"], &text).trim_end()
    );
}

/// `values` in nested brackets.
fn literal(values: &[i32], shape: &[usize], suffix: &str) -> String {
    let Some((&count, inner)) = shape.split_first() else { return format!("{}{suffix}", values[0]) };
    let rows: Vec<_> = values.chunks(values.len() / count).map(|row| literal(row, inner, suffix)).collect();
    format!("[{}]", rows.join(", "))
}

/// A function that runs `op` on the data of a case and prints its output, and any globals for that.
fn run_case(case: &Case, name: &str, kind: &str, op: impl Fn(&[String; 3]) -> String) -> String {
    let (mut globals, mut body) = (String::new(), String::new());
    let (elements, types) = (case.elements(), case.types(kind, case.elements()));
    for (operand, ty) in types.iter().enumerate() {
        let data = literal(
            &case.data(operand),
            &case.shape(operand),
            if elements[operand] == "f32" { ".0" } else { "" },
        );
        if kind == "tensor" {
            body += &format!("%v{operand} = arith.constant dense<{data}> : {ty}\n");
        } else {
            globals += &format!("memref.global @{name}{operand}_data : {ty} = dense<{data}>\n");
            body += &format!("%v{operand} = memref.get_global @{name}{operand}_data : {ty}\n");
        }
    }
    let (output, any) = (if kind == "tensor" { "%r" } else { "%v2" }, format!("{kind}<*x{}>", elements[2]));
    let print = format!("call @printMemref{}(%any) : ({any}) -> ()", elements[2].to_uppercase());
    let cast = format!("%any = {kind}.cast {output} : {} to {any}", types[2]);
    format!("{globals}func.func @{name}() {{\n{body}{}\n{cast}\n{print}\nreturn\n}}\n", op(&types))
}

/// Has MLIR run every named op after our pass, which must leave none of them.
fn check_numbers(pass: odsgen_ir::Pass, kind: &str) {
    let mut text = format!(
        "func.func private @printMemrefF32({kind}<*xf32>)\nfunc.func private @printMemrefI32({kind}<*xi32>)\n"
    );
    let mut expected = Vec::new();
    for case in PRODUCTS.iter().chain([&POOLING]) {
        text += &run_case(case, case.name, kind, |types| case.op(types));
        expected.push((case.name, case.expected()));
    }
    text += &run_case(&PRODUCTS[0], "fill", kind, |[.., ty]| {
        let fill = format!("linalg.fill ins(%s : f32) outs(%v2 : {ty})");
        let fill = if kind == "tensor" { format!("%r = {fill} -> {ty}") } else { fill };
        format!("%s = arith.constant 7.0 : f32\n{fill}")
    });
    expected.push(("fill", vec![7; PRODUCTS[0].data(2).len()]));
    let calls: String = expected.iter().map(|(name, _)| format!("call @{name}() : () -> ()\n")).collect();
    let module = after(pass, &format!("{text}func.func @main() {{\n{calls}return\n}}"));
    let left = if kind == "tensor" { expected.len() } else { 0 };
    assert_eq!(
        (module.matches("linalg.generic").count(), module.matches("linalg.").count()),
        (left, 2 * left)
    );

    let printed = mlir::execute(&module);
    let outputs: Vec<_> = printed.split("Unranked Memref").skip(1).collect();
    assert_eq!(outputs.len(), expected.len());
    for (output, (name, wanted)) in outputs.into_iter().zip(expected) {
        let numbers = output.split_once("data =").unwrap().1.split(['[', ']', ',', ' ', '\n']);
        let numbers: Vec<i32> = numbers.filter(|it| !it.is_empty()).map(|it| it.parse().unwrap()).collect();
        assert_eq!(numbers, wanted, "{name}");
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn generalized_ops_give_the_right_numbers() {
    check_numbers(GENERALIZE_NAMED_OPS, "tensor");
}

#[test]
#[ignore = "needs MLIR 22"]
fn lowered_ops_give_the_right_numbers() {
    check_numbers(CONVERT_TO_LOOPS, "memref");
}
