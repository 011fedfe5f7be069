//! Translated C++ against compiled C++.
//!
//! `cpp/answers.txt` has a line for each case: what `cpp/dialect.td` makes of it when `mlir-tblgen` and a C++
//! compiler build that dialect.

use odsgen_ir::{Context, PrintOptions, rewrite};

/// The canonical form on one line, without its module.
fn answer(ctx: &mut Context, case: &str) -> String {
    let Ok(module) = odsgen_ir::parse(ctx, case) else { return "invalid".to_owned() };
    rewrite::canonicalize(*module, ctx).unwrap();
    let text = module.display_with(ctx, PrintOptions { generic: true, ..Default::default() }).to_string();
    let lines =
        text.lines().filter(|line| !line.starts_with("\"builtin.module\"") && !line.starts_with("})"));
    lines.map(str::trim).collect::<Vec<_>>().join(" ")
}

#[test]
fn translated_cpp_gives_the_answers_of_compiled_cpp() {
    let ctx = &mut Context::new();
    ctx.allow_unregistered(true);
    let hooks =
        odsgen_load::load(ctx, concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/cpp/dialect.td")).unwrap();
    assert_eq!(hooks, [""; 0]);

    let cases: Vec<_> = include_str!("cpp/cases.mlir").lines().filter(|it| !it.starts_with("//")).collect();
    let answers: Vec<_> = include_str!("cpp/answers.txt").lines().collect();
    assert_eq!(cases.len(), answers.len());
    for (case, expected) in cases.into_iter().zip(answers) {
        assert_eq!(answer(ctx, case), expected, "{case}");
    }
}
