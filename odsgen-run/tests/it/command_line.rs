//! The `odsgen-run` command.

use std::process::Command;

use odsgen_test_support::output_for;

const PROGRAM: &str = "func.func private @printI64(i64)
func.func @main() {
  %six = arith.constant 6 : i64
  call @printI64(%six) : (i64) -> ()
  return
}
func.func @divide() {
  call @main() : () -> ()
  %zero = arith.constant 0 : i64
  %none = arith.divui %zero, %zero : i64
  return
}";

/// The status, the output and the errors.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen-run"));
    let done = output_for(command.args(arguments), input.as_ref()).unwrap();
    (
        done.status.code().unwrap(),
        String::from_utf8(done.stdout).unwrap(),
        String::from_utf8(done.stderr).unwrap(),
    )
}

#[test]
fn runs_main_of_standard_input() {
    for (arguments, text) in [
        (&[][..], PROGRAM),
        (&["-", "--no-bounds-checks"], &format!("\u{feff}{}", PROGRAM.replace('\n', "\r\n"))),
    ] {
        assert_eq!(run(arguments, text), (0, "6".into(), String::new()));
    }
}

#[test]
fn a_fault_shows_its_line_after_the_output() {
    let error =
        "<stdin>:10:11: error: division by zero\n  %none = arith.divui %zero, %zero : i64\n          ^\n";
    assert_eq!(run(&["-e", "divide"], PROGRAM), (1, "6".into(), error.into()));
}

#[test]
fn bad_input_and_bad_usage_differ() {
    assert_eq!(run(&[], ""), (1, String::new(), "error: the module defines no function `@main`\n".into()));
    assert_eq!([run(&["no such file"], "").0, run(&["--no-such-flag"], "").0], [1, 2]);
}

#[test]
fn an_op_of_another_dialect_is_to_be_lowered() {
    for op in [r#""calc.print"() : () -> ()"#, "calc.print"] {
        let (status, _, error) = run(&[], format!("func.func @main() {{ {op} return }}"));
        assert!(status == 1 && error.starts_with("<stdin>:1:21: error: `calc.print` cannot run"), "{error}");
        assert!(error.contains("note: lower it first"), "{error}");
    }
}

#[test]
fn runs_bytecode() {
    let (ctx, mut bytes) = (&mut odsgen_ir::Context::new(), Vec::new());
    odsgen_dialects::register(ctx);
    let module = odsgen_ir::parse(ctx, PROGRAM).unwrap();
    odsgen_ir::bytecode::write(ctx, module, &mut bytes).unwrap();
    assert_eq!(run(&[], bytes), (0, "6".into(), String::new()));
}
