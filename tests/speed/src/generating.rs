//! Evaluating TableGen and generating code, as whole processes.

use std::path::Path;
use std::process::Command;

use odsgen_test_support::mlir;

use crate::measure::{heads, ours, race, run, theirs, versus};

pub const SPARSE: &str = "mlir/Dialect/SparseTensor/IR/SparseTensorOps.td";
const DIALECTS: [&str; 7] = [
    "mlir/Dialect/Arith/IR/ArithOps.td",
    SPARSE,
    "mlir/Dialect/Tosa/IR/TosaOps.td",
    "mlir/Dialect/GPU/IR/GPUOps.td",
    "mlir/Dialect/OpenMP/OpenMPOps.td",
    "mlir/Dialect/LLVMIR/NVVMOps.td",
    "mlir/Dialect/SPIRV/IR/SPIRVOps.td",
];
const ROUNDS: usize = 31;

/// A TableGen tool, given one of the installed files.
pub fn on(file: &str, mut tool: Command, args: &[&str]) -> Command {
    tool.args(args).arg("-I").arg(mlir::include()).arg(mlir::include().join(file));
    tool
}

fn compare(file: &str, mut ours: Command, theirs: &mut [Command]) {
    let run_theirs = &mut || theirs.iter_mut().for_each(|command| drop(run(command)));
    let [ours, theirs] = race(ROUNDS, [&mut || drop(run(&mut ours)), run_theirs]);
    println!("| `{}` | {} |", file.rsplit('/').next().unwrap_or(file), versus(ours, theirs));
}

pub fn records(_: &Path) {
    heads(&["Evaluating", "`odsgen records --count`", "`llvm-tblgen --null-backend`", "Ratio"]);
    for file in DIALECTS.into_iter().chain(["llvm/IR/Intrinsics.td"]) {
        let peer = on(file, theirs("llvm-tblgen"), &["--null-backend"]);
        compare(file, on(file, ours("odsgen"), &["records", "--count"]), &mut [peer]);
    }
}

pub fn generate(_: &Path) {
    heads(&["Generating", "`odsgen gen`", "`mlir-tblgen`, op decls and defs", "Ratio"]);
    for file in DIALECTS {
        let mut peers =
            ["-gen-op-decls", "-gen-op-defs"].map(|part| on(file, theirs("mlir-tblgen"), &[part]));
        compare(file, on(file, ours("odsgen"), &["gen", "--no-format", "--hooks", "optional"]), &mut peers);
    }
}
