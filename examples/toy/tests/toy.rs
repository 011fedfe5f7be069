//! Builds, verifies, rewrites, lowers and runs toy programs.

use std::process::Command;

use expect_test::expect;
use odsgen_ir::prelude::*;
use odsgen_test_support::mlir;
use toy::{ConstantOp, PrintOp, ProgramOp, TransposeOp};

/// What `toy-opt` makes of square.mlir.
fn opt(passes: &[&str]) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_toy-opt")).arg("square.mlir").args(passes).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn builds_and_lowers_a_program() -> Result<()> {
    let ctx = &mut Context::new();
    toy::register(ctx);
    let module = ModuleOp::new(ctx, Loc::UNKNOWN);
    let body = module.body(ctx);
    let b = &mut Builder::at_end(ctx, body);
    let program = b.create(ProgramOp::build());
    b.fill_region(program.body(b), &[], |b, _| {
        let column = b.create(ConstantOp::build_from_rows(&[&[1.0], &[2.5]])).result(b);
        let row = b.create(TransposeOp::build(column)).result(b);
        b.create(PrintOp::build(row));
    });
    expect![[r#"
        module {
          toy.program {
            %0 = toy.constant <1.000000e+00, 2.500000e+00> : <2 by 1>
            %1 = toy.transpose %0 : <2 by 1>
            toy.print %1 : <1 by 2>
          }
        }"#]]
    .assert_eq(&module.display(ctx).to_string());

    (toy::LOWER.run)(*module, ctx)?;
    expect![[r#"
        module {
          func.func private @printF64(f64)
          func.func private @printComma()
          func.func private @printNewline()
          func.func @main() {
            %cst = arith.constant 1.000000e+00 : f64
            %cst_0 = arith.constant 2.500000e+00 : f64
            call @printF64(%cst) : (f64) -> ()
            call @printComma() : () -> ()
            call @printF64(%cst_0) : (f64) -> ()
            call @printNewline() : () -> ()
            return
          }
        }"#]]
    .assert_eq(&module.display(ctx).to_string());
    module.verify(ctx)
}

#[test]
fn refuses_matrices_that_do_not_fit() {
    let refusal = |line| {
        let ctx = &mut Context::new();
        toy::register(ctx);
        let text = format!("toy.program {{ %a = toy.constant <1.0, 2.0> : <1 by 2> \n {line} }}");
        odsgen_ir::parse(ctx, &text).unwrap_err().message().to_owned() + "\n"
    };
    let lines = [
        "toy.constant <1.0> : <2 by 2>",
        "toy.mul %a, %a : <1 by 2> * <1 by 2> -> <1 by 2>",
        "%t = toy.transpose %a : <1 by 2> \n toy.mul %a, %t : <1 by 2> * <2 by 1> -> <2 by 2>",
        r#""toy.transpose"(%a) : (!toy.matrix<1 by 2>) -> !toy.matrix<1 by 2>"#,
    ];
    expect![[r#"
        `toy.constant` has 1 entries, but its type has 4
        `toy.mul` cannot pair 2 columns with 1 rows
        `toy.mul` gives a 1 by 1 matrix
        `toy.transpose` breaks its constraint: the result is the input turned over
    "#]]
    .assert_eq(&lines.map(refusal).concat());
}

#[test]
fn two_transposes_cancel() {
    expect![[r#"
        module {
          toy.program {
            %0 = toy.constant <1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00, 6.000000e+00> : <2 by 3>
            %1 = toy.transpose %0 : <2 by 3>
            %2 = toy.mul %0, %1 : <2 by 3> * <3 by 2> -> <2 by 2>
            %3 = toy.add %2, %2 : <2 by 2>
            toy.print %3 : <2 by 2>
          }
        }

    "#]].assert_eq(&opt(&["--canonicalize"]));
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_runs_the_lowered_program() {
    for passes in [&["--toy-lower"][..], &["--canonicalize", "--toy-lower", "--canonicalize"]] {
        assert_eq!(mlir::execute(&opt(passes)), "28, 64\n64, 154\n");
    }
}
