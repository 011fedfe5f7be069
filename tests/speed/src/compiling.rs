//! Compiling generated code, in Cargo's default debug profile.

use std::fs;
use std::path::Path;
use std::process::Command;

use odsgen_test_support::{UserCrate, manual, mlir};

use crate::generating::{SPARSE, SPIRV, on};
use crate::measure::{Seconds, heads, ours, race, run, theirs, versus};

const MACROS: &str = "odsgen-macros.path = 'ROOT/odsgen-macros'";

fn cargo(user: &UserCrate, command: &str) {
    let output = user.cargo(command);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn settings() -> String {
    format!("includes = [{:?}]\nhooks = 'optional'", mlir::include())
}

/// The lines of some code that are neither blank nor doc comments, for each of sparse_tensor's ops.
fn lines_per_op(code: &str) -> usize {
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("///")).count() / 37
}

pub fn table(scratch: &Path) {
    let folder = scratch.to_str().expect("the scratch folder has a UTF-8 path");
    let read = |name| fs::read_to_string(scratch.join(name)).expect("it was just written");
    let tblgen = || {
        for part in ["decls", "defs"] {
            let args = [&format!("-gen-op-{part}"), "-o", &format!("{folder}/{part}.inc")];
            run(&mut on(SPARSE, theirs("mlir-tblgen"), &args));
        }
    };
    let gcc = |mode| {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/sparse.cpp");
        let args = ["-std=c++17", "-w", "-O0", mode, source, "-I.", "-I"];
        run(Command::new("g++").current_dir(scratch).args(args).arg(mlir::include()));
    };
    heads(&["Compiling", "odsgen and rustc", "`mlir-tblgen` and g++", "Ratio"]);

    tblgen();
    run(&mut on(
        SPARSE,
        ours("odsgen"),
        &["gen", "--hooks", "optional", "-o", &format!("{folder}/sparse.rs")],
    ));
    let (rust, generated) = (read("sparse.rs"), UserCrate::new(folder, "generated", ""));
    let incremental = scratch.join("user cräte/target/debug/incremental");
    let build = &mut || {
        // Forgetting what rustc knows makes it compile all of the crate again.
        fs::remove_dir_all(&incremental).expect("Cargo builds incrementally by default");
        generated.write("src/lib.rs", &rust);
        cargo(&generated, "build");
    };
    generated.write("src/lib.rs", "");
    cargo(&generated, "build");
    build();
    let [rustc, cpp] = race(5, [build, &mut || gcc("-c")]);
    println!("| What was generated for sparse_tensor | {} |", versus(rustc, cpp));

    let edited = UserCrate::new(folder, "edited", MACROS);
    edited.write("odsgen.toml", &settings());
    edited.write("src/lib.rs", "odsgen_macros::include_ops!(\"Ops.td\");");
    let (definitions, mut edits) =
        (fs::read_to_string(mlir::include().join(SPARSE)).expect("MLIR is installed"), 0);
    let check = &mut || {
        edits += 1;
        edited.write("Ops.td", &definitions.replacen("(ins ", &format!("(ins UnitAttr:$edit{edits}, "), 1));
        cargo(&edited, "check");
    };
    check();
    let [rustc, cpp] = race(
        3,
        [check, &mut || {
            tblgen();
            gcc("-fsyntax-only");
        }],
    );
    println!("| Checking after an attribute is added to that `.td` | {} |", versus(rustc, cpp));

    let (rust, cpp) = (lines_per_op(&rust), lines_per_op(&(read("decls.inc") + &read("defs.inc"))));
    println!("| Lines an op, without doc comments | {rust} | {cpp} | {:.1}x |", cpp as f64 / rust as f64);
    println!(
        "| Checking after an edit of the Rust beside SPIR-V's `include_ops!` | {} | | |",
        edit_rust(folder)
    );
    println!("| The first build of `odsgen new`'s crate | {} | | |", first_build(&scratch.join("toy"), true));
    println!("| The same without its opt tool | {} | | |", first_build(&scratch.join("bare"), false));
}

fn edit_rust(folder: &str) -> Seconds {
    let (user, mut edits) = (UserCrate::new(folder, "spirv", MACROS), 0);
    user.write("odsgen.toml", &settings());
    let check = &mut || {
        edits += 1;
        let function = format!("pub fn edits() -> u32 {{ {edits} }}");
        user.write("src/lib.rs", &format!("odsgen_macros::include_ops!({SPIRV:?});\n{function}"));
        cargo(&user, "check");
    };
    check();
    let [time] = race(5, [check]);
    time
}

/// With the dependencies, which are downloaded already.
fn first_build(folder: &Path, has_tool: bool) -> Seconds {
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        run(cargo.args(args).arg("--offline").current_dir(folder).env("CARGO_TARGET_DIR", "target"));
    };
    run(ours("odsgen").arg("new").arg(folder).arg("--path").arg(manual::root()));
    fs::copy(manual::root().join("Cargo.lock"), folder.join("Cargo.lock")).expect("the checkout has one");
    if !has_tool {
        fs::remove_dir_all(folder.join("src/bin")).expect("the tool is there");
        cargo(&["remove", "odsgen-opt"]);
    }
    let [time] = race(1, [&mut || cargo(&["build"])]);
    time
}
