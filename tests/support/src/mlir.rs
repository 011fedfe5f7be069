//! MLIR 22, under `MLIR_PREFIX` or else where Debian puts it. Tests that use it are `#[ignore]`d.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use crate::process::output_for;

/// The folder that holds MLIR's `bin`, `lib` and `include`.
pub fn prefix() -> PathBuf {
    env::var_os("MLIR_PREFIX").map_or("/usr/lib/llvm-22".into(), PathBuf::from)
}

/// The folder that holds MLIR's `.td` files.
pub fn include() -> PathBuf {
    prefix().join("include")
}

/// What one of MLIR's tools prints for an input, or else its errors.
pub fn run(tool: &str, args: &[impl AsRef<OsStr>], input: &str) -> Result<String, String> {
    run_binary(tool, args, input.as_bytes()).map(|output| String::from_utf8_lossy(&output).into_owned())
}

/// Like [`run`], where the input or the output is not text.
pub fn run_binary(tool: &str, args: &[impl AsRef<OsStr>], input: &[u8]) -> Result<Vec<u8>, String> {
    let mut command = Command::new(prefix().join("bin").join(tool));
    let output = output_for(command.args(args), input)
        .unwrap_or_else(|error| panic!("cannot run MLIR's `{tool}`: {error}"));
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

/// What `mlir-opt` prints for a module, which it must accept.
#[track_caller]
pub fn opt(args: &[&str], module: &str) -> String {
    run("mlir-opt", args, module)
        .unwrap_or_else(|errors| panic!("mlir-opt refuses this:\n{module}\n{errors}"))
}

/// Lowers a module, runs its `func.func @main()`, and returns what that prints, less any addresses.
#[track_caller]
pub fn execute(module: &str) -> String {
    let passes = [
        "--one-shot-bufferize=bufferize-function-boundaries",
        "--convert-linalg-to-loops",
        "--expand-strided-metadata",
        "--lower-affine",
        "--convert-scf-to-cf",
        "--convert-to-llvm",
        "--reconcile-unrealized-casts",
    ];
    let library = |name| prefix().join(format!("lib/libmlir_{name}.so")).display().to_string();
    let libraries = format!("--shared-libs={},{}", library("runner_utils"), library("c_runner_utils"));
    let printed = run("mlir-runner", &["--entry-point-result=void", &libraries], &opt(&passes, module));
    let printed = printed.unwrap_or_else(|errors| panic!("this does not run:\n{module}\n{errors}"));
    let mut pieces = printed.split("base@ = ");
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once(' ').map_or("", |(_, rest)| rest)))
        .collect()
}
