//! Reading, building and printing MLIR's own dialects.

mod computing;
mod llvm;

use odsgen_ir::prelude::*;
use odsgen_ir::{PrintOptions, bytecode, parse};
use odsgen_test_support::mlir;

fn context() -> Context {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    odsgen_bindings::register(&mut ctx);
    ctx
}

/// MLIR's generic form of a module.
fn meaning(text: &str) -> String {
    mlir::opt(&["--allow-unregistered-dialect", "--mlir-print-op-generic"], text)
}

/// Checks that MLIR takes what we print for the same IR, whichever form we read, and gives our custom form.
#[track_caller]
fn agreed(text: &str) -> String {
    let (ctx, wanted) = (&mut context(), meaning(text));
    let module = parse(ctx, text).unwrap();
    let custom = module.display(ctx).to_string();
    assert_eq!(meaning(&custom), wanted);
    assert_eq!(meaning(&module.display_with(ctx, PrintOptions::GENERIC).to_string()), wanted);
    assert_eq!(meaning(&parse(ctx, &wanted).unwrap().display(ctx).to_string()), wanted);
    custom
}

/// Checks that too, and that the text is printed as it is, but for spaces at the ends of lines.
#[track_caller]
fn prints_as_read(text: &str) {
    let lines = |text: &str| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    assert_eq!(lines(&agreed(text)), lines(text));
}

#[test]
#[ignore = "needs MLIR 22"]
fn each_syntax_prints_as_it_was_read() {
    prints_as_read(include_str!("formats.mlir"));
    prints_as_read(include_str!("gpus.mlir"));
    prints_as_read(include_str!("others.mlir"));
}

#[test]
#[ignore = "needs MLIR 22"]
fn of_emitc_only_an_expression_with_operands_prints_generically() {
    let printed = agreed(include_str!("emitc.mlir"));
    assert_eq!(printed.matches("\"emitc.").count(), printed.matches("\"emitc.expression\"").count());
}

#[test]
#[ignore = "needs MLIR 22"]
fn a_binding_names_the_checks_that_it_leaves_out() {
    let left_out = odsgen_bindings::llvm::left_out_checks();
    assert!(left_out.contains(&"`hasVerifier` of `llvm.load`"));
    assert!(!left_out.iter().any(|check| check.contains("getI1SameShape")));
}

#[test]
#[ignore = "needs MLIR 22"]
fn bytecode_is_read_and_written_as_the_same_ir() {
    let mlir_opt = |flag, input: &[u8]| {
        mlir::run_binary("mlir-opt", &["--allow-unregistered-dialect", flag], input).unwrap()
    };
    let generic = |input: &[u8]| String::from_utf8(mlir_opt("--mlir-print-op-generic", input)).unwrap();
    for text in [include_str!("encoded.mlir"), include_str!("others.mlir")] {
        let (ctx, theirs, mut ours) =
            (&mut context(), mlir_opt("--emit-bytecode", text.as_bytes()), Vec::new());
        let module = bytecode::read(ctx, "t", theirs.clone()).unwrap();
        bytecode::write(ctx, module, &mut ours).unwrap();
        assert_eq!(generic(&ours), generic(&theirs));
        assert_eq!(meaning(&module.display(ctx).to_string()), generic(&theirs));
    }
}
