//! The errors of `bindings-opt`.

use std::process::Command;

use odsgen_test_support::output_for;

fn errors(args: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bindings-opt"));
    String::from_utf8(output_for(command.args(args), input.as_bytes()).unwrap().stderr).unwrap()
}

#[test]
fn the_variable_is_named_just_if_the_binding_is_absent() {
    for (name, variable, is_present) in [
        ("stablehlo.none", "STABLEHLO_DIR", cfg!(binding = "stablehlo")),
        ("llvm.none", "MLIR_PREFIX", cfg!(binding = "llvm")),
    ] {
        let uses = ["NAME", "\"NAME\"() : () -> ()", "!a = !NAME", "#a = #NAME"];
        for text in uses.map(|it| it.replace("NAME", name)) {
            let errors = errors(&[], &text);
            assert!(errors.contains(name), "{errors}");
            assert_eq!(errors.contains(&format!("set {variable} to")), !is_present, "{errors}");
        }
    }
}

#[test]
fn a_dialect_with_no_binding_points_to_loading() {
    let errors = errors(&[], "mine.op");
    assert!(errors.contains("`--load FILE.td`") && !errors.contains("binding"), "{errors}");
}

#[test]
#[cfg(binding = "llvm")]
fn each_piece_of_a_split_file_has_its_own_structs() {
    let text = r#"
llvm.func @f(!llvm.struct<"a", (i32)>)
// -----
llvm.func @g(!llvm.struct<"a", (i64)>)"#;
    assert_eq!(errors(&["--split-input-file", "--verify-roundtrip"], text), "");
    assert!(errors(&[], text).contains("two different structs"));
}
