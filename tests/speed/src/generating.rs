//! Evaluating TableGen and generating code, as whole processes.

use std::path::Path;
use std::process::Command;

use odsgen_test_support::mlir;

use crate::measure::{heads, ours, race, run, theirs, versus};

pub const SPARSE: &str = "mlir/Dialect/SparseTensor/IR/SparseTensorOps.td";
pub const SPIRV: &str = "mlir/Dialect/SPIRV/IR/SPIRVOps.td";
const DIALECTS: [&str; 7] = [
    "mlir/Dialect/Arith/IR/ArithOps.td",
    SPARSE,
    "mlir/Dialect/Tosa/IR/TosaOps.td",
    "mlir/Dialect/GPU/IR/GPUOps.td",
    "mlir/Dialect/OpenMP/OpenMPOps.td",
    "mlir/Dialect/LLVMIR/NVVMOps.td",
    SPIRV,
];
const ROUNDS: usize = 31;

/// A TableGen tool, given one of the installed files.
pub fn on(file: &str, mut tool: Command, args: &[&str]) -> Command {
    tool.args(args).arg("-I").arg(mlir::include()).arg(mlir::include().join(file));
    tool
}

fn name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

pub fn records(_: &Path) {
    heads(&["Evaluating", "`odsgen records --count`", "`llvm-tblgen --null-backend`", "Ratio"]);
    for file in DIALECTS.into_iter().chain(["llvm/IR/Intrinsics.td"]) {
        let mut own = on(file, ours("odsgen"), &["records", "--count"]);
        let mut peer = on(file, theirs("llvm-tblgen"), &["--null-backend"]);
        let [own, peer] = race(ROUNDS, [&mut || drop(run(&mut own)), &mut || drop(run(&mut peer))]);
        println!("| `{}` | {} |", name(file), versus(own, peer));
    }
}

pub fn generate(_: &Path) {
    heads(&[
        "Generating",
        "`mlir-tblgen`, op decls and defs",
        "`odsgen gen --no-format`",
        "Ratio",
        "Formatted",
        "Ratio",
    ]);
    for file in DIALECTS {
        let mut peers =
            ["-gen-op-decls", "-gen-op-defs"].map(|part| on(file, theirs("mlir-tblgen"), &[part]));
        let command = || on(file, ours("odsgen"), &["gen", "--hooks", "optional"]);
        let [peer, plain, formatted] = race(
            ROUNDS,
            [
                &mut || peers.iter_mut().for_each(|command| drop(run(command))),
                &mut || drop(run(command().arg("--no-format"))),
                &mut || drop(run(&mut command())),
            ],
        );
        let cells = [plain, formatted].map(|ours| format!("{ours} | {:.1}x", peer.0 / ours.0));
        println!("| `{}` | {peer} | {} |", name(file), cells.join(" | "));
    }
}
