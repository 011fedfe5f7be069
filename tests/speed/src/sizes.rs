//! How the time and the memory of the commands grow with their input.

use std::fs;
use std::path::Path;

use crate::measure::{Shape, heads, ours, peak_memory, race, run};
use crate::scaling::lines;

const DEFINITIONS: [Shape; 3] = [
    ("Ops, each with a format", 1_000, ops),
    ("Types, each with an op", 1_000, types),
    ("Cases of one enum", 5_000, cases),
];

const PROGRAMS: [Shape; 3] = [
    ("Ops in one block", 100_000, |size| sums(size, |at| at)),
    ("Uses of one value", 100_000, |size| sums(size, |_| 0)),
    ("Operands of one op", 100_000, operands),
];

fn dialect(size: usize, definition: impl Fn(usize) -> String) -> String {
    let head =
        r#"include "mlir/IR/OpBase.td" include "mlir/IR/EnumAttr.td" def D : Dialect { let name = "d"; }"#;
    format!("{head}\n{}", lines(size, |index, _| definition(index)))
}

fn op(index: usize, ty: &str) -> String {
    format!(
        r#"def D_N{index}Op : Op<D, "n{index}"> {{
             let arguments = (ins {ty}:$input, I64Attr:$count);
             let results = (outs {ty}:$output);
             let assemblyFormat = "$input `by` $count attr-dict";
           }}"#
    )
}

fn ops(size: usize) -> String {
    dialect(size, |index| op(index, "I64"))
}

fn types(size: usize) -> String {
    dialect(size, |index| {
        format!(r#"def T{index} : TypeDef<D, "T{index}"> {{ let mnemonic = "t{index}"; }}"#)
            + &op(index, &format!("T{index}"))
    })
}

fn cases(size: usize) -> String {
    let names: Vec<_> = (0..size).map(|index| format!("C{index}")).collect();
    dialect(size, |index| format!(r#"def C{index} : I32EnumAttrCase<"C{index}", {index}>;"#))
        + &format!(r#"def Kind : I32EnumAttr<"Kind", "kind", [{}]>;"#, names.join(", "))
}

/// Each op adds the value that `operand` chooses to itself.
fn sums(size: usize, operand: fn(usize) -> usize) -> String {
    let sums = lines(size, |at, next| format!("%{next} = arith.addi %{0}, %{0} : i32", operand(at)));
    format!("%0 = arith.constant 1 : i32\n{sums}")
}

fn operands(size: usize) -> String {
    let elements = vec!["%0"; size].join(", ");
    format!("%0 = arith.constant 1 : i32\n%1 = tensor.from_elements {elements} : tensor<{size}xi32>")
}

pub fn table(scratch: &Path) {
    heads(&["Input", "Size", "Time", "Memory"]);
    let rows = |tool: &str, args: &[&str], file: &str, shapes: &[Shape]| {
        for &(name, size, input) in shapes {
            let [small, large] = [size, 10 * size].map(|size| {
                fs::write(scratch.join(file), input(size)).expect("the scratch folder has room");
                let mut command = ours(tool);
                command.args(args).arg(scratch.join(file));
                (peak_memory(&command), race(3, [&mut || drop(run(&mut command))])[0])
            });
            let (time, memory) = (large.1.0 / small.1.0, large.0 / small.0);
            println!(
                "| {name}, in `{tool}` | {size} | {}, {time:.0}x | {:.0} MB, {memory:.0}x |",
                small.1, small.0
            );
        }
    };
    rows("odsgen", &["gen"], "Ops.td", &DEFINITIONS);
    rows("odsgen-opt", &[], "in.mlir", &PROGRAMS);
}
