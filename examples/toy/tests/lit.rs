//! Runs the files in `tests/lit`.

use std::process::Command;

use odsgen_test_support::{lit, mlir};

const TOY_OPT: &str = env!("CARGO_BIN_EXE_toy-opt");

#[test]
fn each_file_passes_its_checks() {
    lit::run_folder("tests/lit", &[("toy-opt", TOY_OPT), ("toy-run", env!("CARGO_BIN_EXE_toy-run"))]);
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_runs_the_lowered_program() {
    let lower = ["tests/lit/power.mlir", "--inline", "--toy-infer-shapes", "--toy-lower"];
    for further in [&[][..], &["--sccp", "--loop-invariant-code-motion", "--canonicalize", "--cse"]] {
        let output = Command::new(TOY_OPT).args(lower).args(further).output().unwrap();
        let program = String::from_utf8(output.stdout).unwrap();
        assert_eq!(mlir::execute(&program), "2, 1\n1, 1\n34, 21\n21, 13\n");
    }
}
