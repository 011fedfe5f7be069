//! The LLVM dialect.

use odsgen_bindings::llvm::{
    DIBasicTypeAttr, DwarfEncoding, DwarfTag, LLVMArrayType, LLVMFunctionType, LLVMPointerType,
    LLVMStructType, LLVMVoidType,
};
use odsgen_ir::prelude::*;
use odsgen_ir::{bytecode, parse};
use odsgen_test_support::mlir;

use crate::{agreed, context, prints_as_read};

#[test]
#[ignore = "needs MLIR 22"]
fn every_op_prints_as_it_was_read() {
    prints_as_read(include_str!("llvm.mlir"));
    prints_as_read(include_str!("llvm-formats.mlir"));
}

#[test]
#[ignore = "needs MLIR 22"]
fn types_and_attributes_print_as_mlir_prints_them() {
    let text = include_str!("attributes.mlir");
    assert_eq!(agreed(text).trim_end(), mlir::opt(&["--allow-unregistered-dialect"], text).trim_end());
}

#[test]
#[ignore = "needs MLIR 22"]
fn spellings_that_are_never_printed_are_read_too() {
    agreed("llvm.func @declared() -> !llvm.void {}");
    agreed(r#"llvm.mlir.global @text("ab") : !llvm.array<2 x i8>"#);
    agreed(
        "llvm.func @f(%a: i32) { llvm.call @f(%a) {arg_attrs = [{llvm.noundef}]} : (i32) -> () llvm.return }",
    );
}

#[test]
#[ignore = "needs MLIR 22"]
fn types_and_attributes_are_built_from_their_parameters() {
    let ctx = &mut context();
    let (pointer, void) = (LLVMPointerType::get(ctx, 1).into(), LLVMVoidType::get(ctx).into());
    let pair = LLVMStructType::literal(ctx, &[Type::I32, pointer], true).into();
    let function = LLVMFunctionType::get(ctx, void, &[LLVMArrayType::get(ctx, pair, 4).into()], true);
    assert_eq!(
        function.display(ctx).to_string(),
        "!llvm.func<void (array<4 x struct<packed (i32, ptr<1>)>>, ...)>"
    );

    let int = DIBasicTypeAttr::get(ctx, DwarfTag::BaseType, "int", 32, DwarfEncoding::Signed).into();
    let text = r#"#llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>"#;
    assert_eq!(Attr::parse(ctx, text).ok(), Some(int));
}

#[test]
#[ignore = "needs MLIR 22"]
fn a_recursive_struct_is_one_type_however_it_is_reached() {
    let ctx = &mut context();
    let edge =
        LLVMStructType::identified(ctx, "edge", &[LLVMStructType::reference(ctx, "node").into()], false);
    let node = LLVMStructType::identified(ctx, "node", &[Type::I32, edge.into()], false);
    let edge = node.fields(ctx)[1];
    let text = r#"!llvm.struct<"edge", (struct<"node", (i32, struct<"edge">)>)>"#;
    assert_eq!(Type::parse(ctx, text).ok(), Some(edge));
    assert_eq!(edge.cast::<LLVMStructType>(ctx).unwrap().fields(ctx), [node.into()]);
}

#[test]
#[ignore = "needs MLIR 22"]
fn one_name_is_one_struct() {
    for (first, second, other) in [
        (r#""a", (i32)"#, r#""a", (i64)"#, "`!llvm.struct<(i32)>`"),
        (r#""a", (i32)"#, r#""a", packed (i32)"#, "`!llvm.struct<(i32)>`"),
        (r#""a", ()"#, r#""a", opaque"#, "`!llvm.struct<()>`"),
        (r#""a", opaque"#, r#""a", ()"#, "opaque"),
        (r#""b", (array<2 x struct<"a", (i8)>>)"#, r#""a", (i1)"#, "`!llvm.struct<(i8)>`"),
        (r#""a", (struct<"b", ()>)"#, r#""a", (struct<"c", ()>)"#, r#"`!llvm.struct<(struct<"b">)>`"#),
    ] {
        let text = format!("llvm.func @f(!llvm.struct<{first}>)\nllvm.func @g(!llvm.struct<{second}>)");
        let error = parse(&mut context(), &text).expect_err(&text);
        assert_eq!(error.message(), r#"two different structs are named "a""#);
        assert_eq!(error.position().map(|at| at.line), Some(2));
        assert_eq!(error.notes()[0].text, format!("the other is {other}"));
        assert!(mlir::run("mlir-opt", &["-"], &text).is_err(), "{text}");
    }
    let ctx = &context();
    let first = LLVMStructType::identified(ctx, "a", &[Type::I32], false);
    assert_eq!(LLVMStructType::identified_checked(ctx, "a", &[Type::I32], false).ok(), Some(first));
    assert!(LLVMStructType::identified_checked(ctx, "a", &[Type::I64], false).is_err());
}

#[test]
#[ignore = "needs MLIR 22"]
fn a_struct_that_fails_to_parse_leaves_its_name_free() {
    let ctx = &mut context();
    assert!(Type::parse(ctx, r#"!llvm.struct<"a", (i1, struct<"b", (struct<"a">)>, )>"#).is_err());
    Type::parse(ctx, r#"!llvm.struct<"a", (i64, struct<"b", (struct<"a">)>)>"#).unwrap();
}

#[test]
#[ignore = "needs MLIR 22"]
fn bytecode_may_spell_one_struct_in_several_ways() {
    let text = r#"llvm.func @f(!llvm.struct<"a", (struct<"b", (i8, struct<"a">)>)>)
        llvm.func @g(!llvm.struct<"b", (i8, struct<"a", (struct<"b">)>)>)"#;
    let theirs = mlir::run_binary("mlir-opt", &["--emit-bytecode"], text.as_bytes()).unwrap();
    let (ctx, mut ours) = (&mut context(), Vec::new());
    let module = parse(ctx, text).unwrap();
    bytecode::write(ctx, module, &mut ours).unwrap();
    for bytes in [ours, theirs] {
        let read = bytecode::read(ctx, "t", bytes).unwrap();
        assert_eq!(read.display(ctx).to_string(), module.display(ctx).to_string());
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn a_name_is_one_struct_for_all_threads_that_read() {
    let function =
        |number, field| format!("llvm.func @f{number}(!llvm.struct<\"s{}\", ({field})>)\n", number % 9_000);
    let text: String =
        (0..18_000).map(|number| function(number, if number == 17_000 { "i1" } else { "i8" })).collect();
    let ctx = &mut context();
    ctx.set_threads(4);
    assert_eq!(parse(ctx, &text).unwrap_err().message(), r#"two different structs are named "s8000""#);
}

#[test]
#[ignore = "needs MLIR 22"]
fn the_bounds_of_a_range_wrap_to_its_width() {
    let ctx = &mut context();
    let range = Attr::parse(ctx, "#llvm.constant_range<i8, -129, 255>").unwrap();
    assert_eq!(range.display(ctx).to_string(), "#llvm.constant_range<i8, 127, -1>");
}

fn in_function(op: &str) -> String {
    format!(
        "llvm.func @f(%a: i32, %p: !llvm.ptr, %s: !llvm.struct<(i32)>, %v: vector<2xi32>) {{\n{op}\nllvm.return\n}}"
    )
}

#[test]
#[ignore = "needs MLIR 22"]
fn bad_syntax_is_refused_with_its_reason() {
    for (op, reason) in [
        (r#"llvm.mlir.undef : !llvm.struct<"a">"#, "unless it stands inside itself"),
        (r#"llvm.mlir.undef : !llvm.struct<"a", (struct<"a", ()>)>"#, "has only its name"),
        ("llvm.mlir.undef : !llvm.func<void (..., i32)>", "nothing can follow"),
        ("llvm.mlir.undef : !llvm.array<2 x struct>", "expected `<`"),
        ("llvm.mlir.undef : !llvm.vec<2 x i32>", "vec"),
        ("llvm.extractvalue %s[1] : !llvm.struct<(i32)>", "nothing at the position [1]"),
        ("llvm.shufflevector %a, %a [0] : i32", "needs vectors"),
        ("llvm.icmp eq %a, %a : i32", "in quotes"),
        ("llvm.call @f() : () -> (i32, i32)", "at most one result"),
        ("llvm.call @f() : () -> !llvm.void", "for no result"),
        (r#"llvm.call @f() ["t"(%a, %a : i32)] : () -> ()"#, "needs one type"),
        ("llvm.mlir.undef {a = #llvm.di_expression<[DW_OP_nothing]>} : i32", "DW_OP_nothing"),
    ] {
        let text = in_function(op);
        let error = parse(&mut context(), &text).expect_err(op).to_string();
        assert!(error.contains(reason), "{op}: {error}");
        assert!(mlir::run("mlir-opt", &["-"], &text).is_err(), "{op}");
    }
}

/// The verifiers that refuse these are left out.
#[test]
#[ignore = "needs MLIR 22"]
fn what_the_syntax_cannot_say_prints_generically() {
    for op in [
        r#""llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32)>) -> f32"#,
        r#""llvm.shufflevector"(%v, %v) <{mask = array<i32: 0>}> : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>"#,
        r#""llvm.getelementptr"(%p, %a) <{elem_type = i32, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr"#,
        r#""llvm.call"() <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
        r#""llvm.call"() <{callee = @f, op_bundle_sizes = array<i32: 0>, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()"#,
    ] {
        let ctx = &mut context();
        let printed = parse(ctx, &in_function(op)).unwrap().display(ctx).to_string();
        assert!(printed.contains(op.split_once('(').unwrap().0), "{printed}");
    }
}
