//! `--load`.

use std::fs;

use expect_test::expect;

use crate::command_line::run;

#[test]
fn a_loaded_dialect_works_beside_the_shipped_ones_and_tells_once_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let (file, include) = (folder.path().join("Ops.td"), folder.path().join("include"));
    fs::create_dir(&include).unwrap();
    fs::write(
        include.join("Base.td"),
        "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }",
    )
    .unwrap();
    let ops = r#"include "Base.td"
        def UseOp : Op<D, "use"> {
          let arguments = (ins I32:$x);
          let assemblyFormat = "$x attr-dict";
          let hasVerifier = 1;
        }"#;
    fs::write(&file, ops).unwrap();
    let args = ["--load", file.to_str().unwrap(), "-I", include.to_str().unwrap(), "--split-input-file"];
    expect![[r#"
        status 0
        module {
          %c1_i32 = arith.constant 1 : i32
          d.use %c1_i32
        }

        // -----
        module {
        }

        note: 1 check is left out, since it needs Rust or C++; `odsgen check FILE` tells more
    "#]]
    .assert_eq(&run(&args, "%0 = arith.constant 1 : i32\nd.use %0\n// -----\n"));
}

#[test]
fn a_loaded_dialect_takes_the_place_of_the_shipped_one() {
    let text = "%0 = arith.constant 1 : si32";
    assert!(run(&[], text).starts_with("status 1"));
    // Only the hook of the shipped dialect knows that a constant is signless.
    assert!(run(&["--load", "ArithOps.td"], text).starts_with("status 0"));
}

#[test]
fn a_missing_file_is_bad_input() {
    let output = run(&["--load", "Nowhere.td"], "");
    assert!(output.starts_with("status 1") && output.contains("Nowhere.td"), "{output}");
}

#[test]
fn the_output_does_not_replace_a_definition() {
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("D.td"), "include \"ArithOps.td\"");
    fs::write(&file, text).unwrap();
    let output = run(&["--load", file.to_str().unwrap(), "-o", file.to_str().unwrap()], "");
    assert!(output.starts_with("status 1") && output.contains("will not be overwritten"), "{output}");
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn an_op_of_an_unknown_dialect_points_to_the_flag() {
    let advises = |text| run(&[], text).contains("note: `--load FILE.td` registers");
    assert_eq!(["d.use", r#""d.use"() : () -> ()"#, "arith.use"].map(advises), [true, true, false]);
}

#[test]
fn a_file_that_replaces_a_shipped_dialect_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let load = |op: &str| {
        let dialect = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"arith\"; }";
        fs::write(folder.path().join("Mine.td"), format!("{dialect}\ndef MyOp : Op<D, {op:?}>;")).unwrap();
        run(&["--load", "Mine.td", "-I", folder.path().to_str().unwrap()], "arith.constant 1")
    };
    expect![[r#"
        status 1
        note: `Mine.td` replaces the whole compiled dialect `arith`, since both define `arith.addi`
        <stdin>:1:1: error: the dialect `arith` ships no op `arith.constant`
        arith.constant 1
        ^
        note: an op that is not registered can be read in the generic form only
    "#]]
    .assert_eq(&load("addi"));
    let extended = load("mine");
    assert!(extended.starts_with("status 0") && !extended.contains("note"), "{extended}");
}
