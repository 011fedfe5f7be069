//! Flags, files and exit statuses.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use expect_test::expect;

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen-opt"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The status, then standard output and standard error.
fn finish(mut child: Child, input: &[u8]) -> String {
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    format!("status {}\n{text}", output.status.code().unwrap())
}

pub fn run(args: &[&str], input: &str) -> String {
    finish(start(args), input.as_bytes())
}

#[test]
fn long_options_take_one_dash_or_two() {
    let args = [
        "-allow-unregistered-dialect",
        "--mlir-print-op-generic",
        "-mlir-print-debuginfo=true",
        "-mlir-print-local-scope",
        "-",
    ];
    expect![[r#"
        status 0
        "builtin.module"() ({
          "x.a"() : () -> () loc("<stdin>":1:1)
        }) : () -> () loc("<stdin>":0:0)
    "#]]
    .assert_eq(&run(&args, r#""x.a"() : () -> ()"#));
}

#[test]
fn bad_usage_has_its_own_status() {
    assert!(run(&["--no-such-flag"], "").starts_with("status 2\n"));
    assert!(run(&["no such file"], "").starts_with("status 1\nerror: cannot read `no such file`"));
}

#[test]
fn pieces_are_independent_and_keep_their_lines() {
    expect![[r#"
        status 1
        module @a {
        }

        // -----
        // -----
        module @a {
        }

        <stdin>:3:1: error: no op is called `modul` here
        modul {}
        ^
        note: did you mean `builtin.module`?
    "#]]
    .assert_eq(&run(&["--split-input-file"], "module @a {}\n// -----\nmodul {}\n// -----\nmodule @a {}"));
}

#[test]
fn announced_errors_are_a_success() {
    let text = "// expected-note @below {{first defined}}\nmodule @a {}\n// expected-error-re @+1 {{symbol `@{{[a-z]}}` again}}\nmodule @a {}\n\
        // -----\nmodul {} // expected-error {{no op}}\n// expected-note@-1 {{did you mean}}";
    assert_eq!(run(&["--split-input-file", "--verify-diagnostics"], text), "status 0\n// -----\n");
    expect![[r#"
        status 1
        <stdin>:1:1: error: no comment announces this error: `builtin.module` takes only attributes with a dialect's prefix, which `a` lacks
        module attributes {a} {} // expected-error {{something else}}
        ^
        <stdin>:1:29: error: no error says "something else" there
        module attributes {a} {} // expected-error {{something else}}
                                    ^
    "#]].assert_eq(&run(
        &["--verify-diagnostics"],
        "module attributes {a} {} // expected-error {{something else}}",
    ));
}

#[test]
fn invalid_utf8_is_located() {
    expect![[r#"
        status 1
        <stdin>:2:3: error: expected an op, found a byte that is not valid UTF-8
          \FF}
          ^
    "#]]
    .assert_eq(&finish(start(&[]), b"module {\n  \xFF}"));
}

#[test]
fn only_a_successful_run_replaces_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("é a.mlir");
    let path = file.to_str().unwrap();
    let after = |text: &str| {
        fs::write(path, text).unwrap();
        run(&["--split-input-file", path, "-o", path], "");
        fs::read_to_string(path).unwrap()
    };
    assert_eq!(after("module{}\n// -----\nbad"), "module{}\n// -----\nbad");
    assert_eq!(after("module{}"), "module {\n}\n\n");
    let modified = || fs::metadata(path).unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(run(&[path, "-o", path], ""), "status 0\n");
    assert_eq!((modified(), fs::read_dir(&folder).unwrap().count()), (before, 1));
}

#[test]
fn announced_errors_are_not_cut_out_of_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["in.mlir", "./in.mlir", "out.mlir"].map(|name| folder.path().join(name));
    let [input, alias, other] = files.each_ref().map(|file| file.to_str().unwrap());
    let bad = "modul {} // expected-error {{no op}}\n// expected-note@-1 {{did you mean}}";
    for text in [bad.to_owned(), format!("module {{}}\n// -----\n{bad}")] {
        fs::write(input, &text).unwrap();
        let flags = ["--split-input-file", "--verify-diagnostics", "-o"];
        let printed = run(&[&flags[..], &[alias, input]].concat(), "");
        assert!(printed.starts_with("status 1\n") && printed.contains("is an input"), "{printed}");
        let mut piped = Command::new(env!("CARGO_BIN_EXE_odsgen-opt"));
        piped.args(flags).arg(input).stdin(fs::File::open(input).unwrap());
        assert_eq!(piped.output().unwrap().status.code(), Some(1));
        assert_eq!(fs::read_to_string(input).unwrap(), text);
        assert_eq!(run(&[&flags[..], &[other, input]].concat(), ""), "status 0\n");
    }
    assert_eq!(fs::read_to_string(other).unwrap(), "module {\n}\n\n// -----\n");
}

#[test]
#[cfg(unix)]
fn dev_stdout_is_standard_output_wherever_that_leads() {
    let mut log = tempfile::NamedTempFile::new().unwrap();
    log.write_all(b"before\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen-opt"));
    command.args(["-o", "/dev/stdout"]).stdin(Stdio::null()).stdout(log.as_file().try_clone().unwrap());
    assert!(command.status().unwrap().success());
    log.write_all(b"after\n").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "before\nmodule {\n}\n\nafter\n");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    assert_eq!(finish(child, b"module {}"), "status 0\n");
}

#[test]
fn a_large_file_can_be_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("large.mlir");
    let (path, padding) = (file.to_str().unwrap(), " ".repeat(1 << 19));
    let casts = |gap: &str| {
        (0..1100)
            .map(|index| format!("{gap}%{index} = unrealized_conversion_cast to i1\n"))
            .collect::<String>()
    };
    let modules = |end: &str| {
        (0..20)
            .map(|index| format!("  module @m{index} {{\n{}  }}{end}\n", casts("    ")))
            .collect::<String>()
    };
    fs::write(path, modules(&padding)).unwrap();
    assert_eq!(run(&[path, "-o", path], ""), "status 0\n");
    assert!(fs::read_to_string(path).unwrap() == format!("module {{\n{}}}\n\n", modules("")));
}

#[test]
fn passes_run_in_the_order_of_the_command_line() {
    let input = "func.func @f(%x: i8) -> i8 {
        %a = arith.muli %x, %x : i8  %b = arith.muli %x, %x : i8  %c = arith.subi %a, %b : i8  return %c : i8 }";
    assert!(run(&["--canonicalize", "--cse"], input).contains("arith.subi %0, %0"));
    assert!(run(&["-canonicalize", "-cse", "-canonicalize"], input).contains("return %c0_i8"));
}

#[test]
fn splits_at_any_kind_of_line_end() {
    let text = "module @a {}\n// -----\nmodule @a {}\n";
    for end in ["\r\n", "\r"] {
        assert_eq!(
            run(&["--split-input-file"], &text.replace('\n', end)),
            run(&["--split-input-file"], text)
        );
    }
}
