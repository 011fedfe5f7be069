//! A dialect that is loaded at run time does what the compiled one does.

use std::sync::LazyLock;
use std::{env, fs};

use odsgen_ir::{Context, PrintOptions, rewrite};
use odsgen_load::{Compiler, Dialects};
use odsgen_test_support::{mlir, upstream};

/// Loads the dialects with the options that build.rs compiles them with.
pub fn register(ctx: &mut Context) {
    static LOADED: LazyLock<Dialects> = LazyLock::new(|| {
        let (mut loaded, mut all) = (Dialects::new(), upstream::dialects(&mlir::include()));
        all.remove("builtin");
        for (name, files) in &all {
            let mut compiler = Compiler::default();
            let options = &mut compiler.options;
            options.includes =
                [mlir::include()].into_iter().chain(files.iter().map(|it| it.with_file_name(""))).collect();
            options.dialects =
                all.keys().map(|&name| (name.to_owned(), format!("crate::r#{name}"))).collect();
            options.dialect = Some(name.trim_end_matches("_tune").to_owned());
            loaded.load(&mut compiler, files).unwrap();
        }
        loaded
    });
    LOADED.register(ctx).unwrap();
}

fn context(register: fn(&mut Context)) -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    register(&mut ctx);
    ctx
}

/// The error, or else the text before and after canonicalisation.
fn outcome(ctx: &mut Context, text: &str) -> Result<[String; 3], String> {
    let module = odsgen_ir::parse(ctx, text).map_err(|error| error.to_string())?;
    let (custom, generic) =
        (module.display(ctx).to_string(), module.display_with(ctx, PrintOptions::GENERIC).to_string());
    rewrite::canonicalize(*module, ctx).map_err(|error| error.to_string())?;
    rewrite::cse(*module, ctx);
    Ok([custom, generic, module.display(ctx).to_string()])
}

#[test]
#[ignore = "needs MLIR 22"]
fn every_dialect_loads_with_all_its_ops() {
    let names = |register| {
        let mut names: Vec<_> = context(register).op_defs().map(|def| def.name).collect();
        names.sort_unstable();
        names
    };
    assert_eq!(names(register), names(upstream_opt::register));
}

#[test]
#[ignore = "needs MLIR 22, and in ODSGEN_CORPUS a list of files whose cases are split by `// -----`"]
fn a_corpus_has_the_same_text_and_verdicts() {
    const MUTATIONS: [(&str, &str); 5] =
        [("i32", "f32"), ("f32", "i1"), ("index", "i64"), ("tensor<", "memref<"), (" = 0", " = -7")];
    let (mut compiled, mut loaded) = (context(upstream_opt::register), context(register));
    let (mut accepted, mut refused) = (0, 0);
    let mut compare = |text: &str| {
        let wanted = outcome(&mut compiled, text);
        assert_eq!(outcome(&mut loaded, text), wanted, "{text}");
        *if wanted.is_ok() { &mut accepted } else { &mut refused } += 1;
        wanted
    };
    for file in env::split_paths(&env::var_os("ODSGEN_CORPUS").expect("ODSGEN_CORPUS is not set")) {
        let flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic"];
        for case in
            mlir::run("mlir-opt", &flags, &fs::read_to_string(file).unwrap()).unwrap().split("// -----")
        {
            if let Ok([custom, ..]) = compare(case) {
                _ = compare(&custom);
            }
            for (old, new) in MUTATIONS.into_iter().filter(|(old, _)| case.contains(old)) {
                _ = compare(&case.replace(old, new));
            }
        }
    }
    println!("both accept {accepted} texts and refuse {refused}");
    assert!(accepted > 0 && refused > 0);
}
