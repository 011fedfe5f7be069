//! The shipped dialects, through their text and their generated API.

mod affine;
mod affine_compose;
mod arith;
mod arith_folding;
mod canonical_forms;
mod cf;
mod func;
mod gml_st;
mod linalg;
mod lowering;
mod memref;
mod mutation;
mod pass_safety;
mod random_edits;
mod random_reshapes;
mod scf;
mod shaped_folding;
mod sparse_tensor;
mod tensor;
mod verdicts;

use expect_test::Expect;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

fn context() -> Context {
    let mut ctx = Context::new();
    odsgen_dialects::register(&mut ctx);
    ctx.allow_unregistered(true);
    ctx
}

fn parse(ctx: &mut Context, text: &str) -> ModuleOp {
    odsgen_ir::parse(ctx, text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Checks how `text` prints, and that both its custom and its generic form read back as the same.
fn round_trip(text: &str, printed: Expect) {
    let ctx = &mut context();
    let module = parse(ctx, text);
    let custom = module.display(ctx).to_string();
    let generic = module.display_with(ctx, PrintOptions::GENERIC).to_string();
    for form in [&custom, &generic] {
        assert_eq!(parse(ctx, form).display(ctx).to_string(), custom);
    }
    printed.assert_eq(&custom);
}

/// Checks the message with which each case is refused, one to a line.
fn reject(cases: &[impl AsRef<str>], messages: Expect) {
    let message = |case: &str| match odsgen_ir::parse(&mut context(), case) {
        Ok(_) => panic!("accepted:\n{case}"),
        Err(error) => format!("{}\n", error.message()),
    };
    messages.assert_eq(&cases.iter().map(AsRef::as_ref).map(message).collect::<String>());
}

fn in_function(arguments: &str, body: &str) -> String {
    format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}")
}

/// How a module prints after a pass.
fn after(pass: Pass, text: &str) -> String {
    let ctx = &mut context();
    let module = parse(ctx, text);
    (pass.run)(*module, ctx).unwrap();
    module.verify(ctx).unwrap();
    module.display(ctx).to_string()
}

/// Prints a function with these arguments, once `fill` has built its body and it has verified.
fn build_in_function<const N: usize>(arguments: &str, fill: impl FnOnce(&mut Builder, [Value; N])) -> String {
    let ctx = &mut context();
    let module = parse(ctx, &in_function(arguments, ""));
    let end = module.walk(ctx).last().unwrap();
    let arguments = end.parent_block(ctx).unwrap().arguments(ctx).try_into().unwrap();
    fill(&mut Builder::before(ctx, end), arguments);
    module.verify(ctx).unwrap();
    module.display(ctx).to_string()
}

/// Checks that `mlir-opt` prints `valid` as we do, and refuses each of `invalid` with an error.
fn agree_with_mlir(valid: &str, invalid: &[String]) {
    use odsgen_test_support::mlir;
    let (ctx, flags) = (&mut context(), ["--allow-unregistered-dialect"]);
    assert_eq!(parse(ctx, valid).display(ctx).to_string().trim(), mlir::opt(&flags, valid).trim());
    for case in invalid {
        assert!(mlir::run("mlir-opt", &flags, case).is_err_and(|errors| errors.contains("error:")), "{case}");
    }
}
