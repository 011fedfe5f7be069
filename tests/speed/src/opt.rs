//! Reading, verifying, transforming and printing IR, as whole processes.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::measure::{heads, ours, peak_memory, race, run, theirs, under, versus};

const KERNEL: &str = include_str!("../inputs/kernel.mlir");

/// Functions of integer ops. Each op uses the one before, so all stay live.
fn arith(functions: usize, ops: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let function = |index| {
        let body: String = (1..=ops)
            .map(|at| {
                let op = ["addi", "subi", "muli", "xori", "ori"][rng.usize(..5)];
                format!("  %{at} = arith.{op} %{}, %{} : i32\n", at - 1, rng.usize(..at))
            })
            .collect();
        format!("func.func @f{index}(%0: i32) -> i32 {{\n{body}  return %{ops} : i32\n}}\n")
    };
    (0..functions).map(function).collect()
}

fn dense(elements: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let values: Vec<_> = (0..elements).map(|_| format!("{:.5}", rng.f32())).collect();
    format!("%0 = arith.constant dense<[{}]> : tensor<{elements}xf32>", values.join(", "))
}

fn nested(functions: usize, depth: usize) -> String {
    let body = "scf.if %flag {\n".repeat(depth) + &"}\n".repeat(depth);
    (0..functions).map(|index| format!("func.func @f{index}(%flag: i1) {{\n{body}return\n}}\n")).collect()
}

pub fn table(scratch: &Path) {
    let (input, output) = (scratch.join("in.mlir"), scratch.join("out.mlir"));
    let on_input = |mut tool: Command, flags: &[&str]| {
        tool.args(flags).arg(&input).arg("-o").arg(&output);
        tool
    };
    let count_ops = || fs::read_to_string(&output).expect("the tool wrote it").matches("arith.").count();
    let row = |name: &str, text: &str, flags: &[&str]| {
        fs::write(&input, text).expect("the scratch folder has room");
        let [mut ours, mut theirs] =
            [ours("odsgen-opt"), theirs("mlir-opt")].map(|tool| on_input(tool, flags));
        let mut pinned = under(&["taskset", "-c", "0"], &ours);
        let (memory, kept) = (peak_memory(&ours), count_ops());
        let (share, left) = (memory / peak_memory(&theirs), count_ops());
        let [ours, theirs, pinned] = race(
            3,
            [&mut || drop(run(&mut ours)), &mut || drop(run(&mut theirs)), &mut || drop(run(&mut pinned))],
        );
        let counts =
            if flags.is_empty() { String::new() } else { format!(" (leaves {kept} ops; theirs {left})") };
        println!("| {name}{counts} | {} | {pinned} | {memory:.0} MB | {share:.2} |", versus(ours, theirs));
    };
    heads(&[
        "Input",
        "`odsgen-opt`",
        "`mlir-opt`",
        "Ratio",
        "Ours on one core",
        "Our memory",
        "Share of theirs",
    ]);
    let million = arith(5000, 200);
    row("A million arith ops in 5,000 functions", &million, &[]);
    run(&mut on_input(theirs("mlir-opt"), &["--mlir-print-op-generic"]));
    row("The same in generic form", &fs::read_to_string(&output).expect("the tool wrote it"), &[]);
    row("The same through `--canonicalize --cse`", &million, &["--canonicalize", "--cse"]);
    row("A million arith ops in one block", &arith(1, 1_000_000), &[]);
    let kernels: String =
        (0..15_000).map(|index| KERNEL.replace("@kernel", &format!("@kernel{index}"))).collect();
    row("15,000 functions in eight dialects", &kernels, &[]);
    row("A constant of five million floats", &dense(5_000_000), &[]);
    row("1,000 functions nested 200 deep", &nested(1000, 200), &[]);
    row("One small function, with start-up", KERNEL, &[]);
}
