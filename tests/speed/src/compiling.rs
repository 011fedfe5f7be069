//! Compiling generated code, in Cargo's default debug profile.

use std::fs;
use std::path::Path;
use std::process::Command;

use odsgen_test_support::{UserCrate, mlir};

use crate::generating::{SPARSE, on};
use crate::measure::{heads, ours, race, run, theirs, versus};

const MACROS: &str = "odsgen-macros.path = 'ROOT/odsgen-macros'";
const TOY: &str = r#"include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
def NegOp : Op<Toy, "neg"> { let arguments = (ins F64:$input); let results = (outs F64:$output); }"#;

fn cargo(user: &UserCrate, command: &str) {
    let output = user.cargo(command);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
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

    // First, while the target folder that these crates share is empty.
    let toy = UserCrate::new(folder, "toy", MACROS);
    toy.write("Toy.td", TOY);
    toy.write("src/lib.rs", "odsgen_macros::include_ops!(\"Toy.td\");");
    let [first] = race(1, [&mut || cargo(&toy, "build")]);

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
    build();
    let [rustc, cpp] = race(3, [build, &mut || gcc("-c")]);
    println!("| What was generated for sparse_tensor | {} |", versus(rustc, cpp));

    let edited = UserCrate::new(folder, "edited", MACROS);
    edited.write("odsgen.toml", &format!("includes = [{:?}]\nhooks = 'optional'", mlir::include()));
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
    println!("| The first build of a toy dialect, with dependencies | {first} | | |");
}
