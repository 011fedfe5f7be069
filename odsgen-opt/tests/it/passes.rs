//! Pipelines, their reports, and diagnostics.

use std::fs;

use expect_test::expect;

use crate::command_line::run;

const TWICE: &str = "func.func @f(%a: i32) -> (i32, i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  return %0, %1 : i32, i32
}";

#[test]
fn a_pipeline_is_shown_around_its_passes() {
    let args = [
        "--pass-pipeline=builtin.module(func.func(cse),canonicalize{max-iterations=2})",
        "--dump-pass-pipeline",
        "--mlir-print-ir-before=cse",
        "--mlir-print-ir-after=cse,canonicalize",
        "--mlir-print-ir-after-change",
        "--mlir-print-ir-module-scope",
        "--mlir-pass-statistics",
        "--mlir-disable-threading",
    ];
    expect![[r#"
        status 0
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %0 = arith.addi %arg0, %arg0 : i32
            return %0, %0 : i32, i32
          }
        }

        Pass Manager with 2 passes:
        builtin.module(
          func.func(
            cse
          ),
          canonicalize{max-iterations=2 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true}
        )

        // -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %0 = arith.addi %arg0, %arg0 : i32
            %1 = arith.addi %arg0, %arg0 : i32
            return %0, %1 : i32, i32
          }
        }


        // -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %0 = arith.addi %arg0, %arg0 : i32
            return %0, %0 : i32, i32
          }
        }


        ===-------------------------------------------------------------------------===
                                 ... Pass statistics report ...
        ===-------------------------------------------------------------------------===
        'func.func' Pipeline
          CSE
            (S) 1 num-cse'd - Ops that repeated another
            (S) 0 num-dce'd - Ops that were dead
        Canonicalizer

    "#]].assert_eq(&run(&args, TWICE));
}

#[test]
fn timing_has_a_row_for_each_pass() {
    let output = run(&["-p", "any(func.func(cse))", "--mlir-timing"], TWICE);
    let rows: Vec<_> = output.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(rows, ["Parser", "'func.func' Pipeline", "  CSE", "Output", "Rest", "Total"]);
}

#[test]
fn mistakes_in_passes_are_bad_usage() {
    let mistakes = [
        "--pass-pipeline=builtin.module(func.func(cse,canonicalise))",
        "--canonicalize=max-iterations=2 region-simplify=disable",
    ];
    expect![[r#"
        status 2
        <pass-pipeline>:1:30: error: there is no pass `canonicalise`
        builtin.module(func.func(cse,canonicalise))
                                     ^
        note: did you mean `canonicalize`?
        status 2
        <command line>:1:49: error: expected one of `disabled`, `normal`, `aggressive`, not `disable`
        --canonicalize=max-iterations=2 region-simplify=disable
                                                        ^
        note: did you mean `disabled`?
    "#]]
    .assert_eq(&mistakes.map(|it| run(&[it], "")).concat());
    for args in
        [&["--cse", "--pass-pipeline=any(cse)"][..], &["--mlir-print-ir-after=csee"], &["--canonicalise"]]
    {
        assert!(run(args, "").starts_with("status 2\n"));
    }
}

#[test]
fn the_outermost_op_need_not_be_a_module() {
    let pipeline = "--pass-pipeline=func.func(cse)";
    let outputs = [
        run(&[pipeline], TWICE),
        run(&[pipeline, "--no-implicit-module", "--verify-roundtrip"], TWICE),
        run(&["--no-implicit-module"], "module {}\nmodule {}"),
    ];
    expect![[r#"
        status 1
        <stdin>:0:0: error: `builtin.module` is not the op that the pipeline runs on, `func.func`
        note: did you mean `builtin.module(func.func(cse))`?
        status 0
        func.func @f(%arg0: i32) -> (i32, i32) {
          %0 = arith.addi %arg0, %arg0 : i32
          return %0, %0 : i32, i32
        }

        status 1
        <stdin>:2:1: error: without a module around them, there must be one op, not 2
        module {}
        ^
    "#]]
    .assert_eq(&outputs.concat());
}

#[test]
fn arguments_come_from_files_and_markers_may_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let [flags, endless] = ["flags", "endless"].map(|name| folder.path().join(name));
    let [at_flags, at_endless] = [&flags, &endless].map(|path| format!("@{}", path.display()));
    fs::write(&flags, "\u{feff}--split-input-file='=== cut'\r\n--output-split-marker=\"// next\"\r\n")
        .unwrap();
    fs::write(&endless, &at_endless).unwrap();
    expect![[r#"
        status 1
        module @a {
        }

        // next
        <stdin>:3:13: error: no op is called `x` here
        module @b { x }
                    ^
    "#]]
    .assert_eq(&run(&[&at_flags], "module @a {}\n=== cut here\nmodule @b { x }"));
    assert!(run(&[&at_endless], "").starts_with("status 2\n"));
}

#[test]
fn call_stacks_and_named_locations_are_shown() {
    expect![[r#"
        status 1
        // -----
        user.src:1:41: error: `arith.addi` needs operands and results of the same type, but has `i64` and `i32`
        user.src:2:33: note: called from
        user.src:4:9: note: called from
        <stdin>:6:1: error: loc("layer3/add"): `arith.addi` needs operands and results of the same type, but has `i64` and `i32`
        func.func @f(%a: i32) {
        ^
    "#]].assert_eq(&run(&["--split-input-file"], include_str!("call-stack.mlir")));
}

#[test]
fn an_announcement_holds_only_for_its_own_file() {
    let check = |flag, comment: &str, loc: &str| {
        let op = r#"%0 = "arith.addi"(%a, %a) : (i32, i32) -> i64"#;
        let text = format!("func.func @f(%a: i32) {{\n{op} {loc} {comment}\nreturn\n}}");
        run(&[flag], &text).starts_with("status 0\n")
    };
    let (all, only) = ("--verify-diagnostics", "--verify-diagnostics=only-expected");
    let (here, unknown) = ("// expected-error {{arith.addi}}", "// expected-error @unknown {{arith.addi}}");
    assert!(check(all, here, "") && !check(all, here, r#"loc("other.mlir":2:1)"#));
    assert!(
        check(all, unknown, "loc(unknown)") && check(all, unknown, r#"loc("a")"#) && !check(all, unknown, "")
    );
    assert!(check(only, "", "") && !check(all, "", "") && !check(only, "// expected-warning {{x}}", ""));
}

#[test]
fn canonicalisation_takes_options() {
    let text = "func.func @f(%a: i32) -> i32 {
      %one = arith.constant 1 : i32
      %0 = arith.addi %a, %one : i32
      %1 = arith.addi %0, %one : i32
      return %1 : i32
    ^unreachable:
      return %a : i32
    }";
    let with = |options: &str| run(&[&format!("--canonicalize={options}")], text);
    let sums = |options| with(options).matches("arith.addi").count();
    assert_eq!([sums(""), sums("top-down=false"), sums("max-num-rewrites=0")], [1, 1, 2]);
    assert_eq!([sums("enable-patterns=Canonicalize"), sums("disable-patterns=Canonicalize")], [2, 1]);
    assert!(with("region-simplify=disabled").contains("^bb1") && !with("").contains("^bb1"));
    assert!(with("max-iterations=1 test-convergence").contains("was still changing"));
    assert!(with("disable-patterns=Canonicalise").contains("did you mean `Canonicalize`?"));
}

#[test]
fn large_constants_can_be_shortened() {
    let text = r#"module attributes {x.a = dense<[1, 2, 3]> : tensor<3xi8>, x.b = dense<1> : tensor<9xi8>,
        x.c = dense<[1, 2]> : tensor<2xi8>, x.d = dense_resource<r> : tensor<1xi8>} {}
        {-# dialect_resources: { builtin: { r: "0x0100000007" } } #-}"#;
    let elided =
        run(&["--mlir-elide-elementsattrs-if-larger=2", "--mlir-elide-resource-strings-if-larger=13"], text);
    assert_eq!(elided.matches("__elided__").count(), 1);
    assert!(elided.contains("x.a = dense_resource<__elided__> : tensor<3xi8>") && !elided.contains("0x01"));
    let hex = run(
        &["--mlir-print-elementsattrs-with-hex-if-larger=2", "--mlir-elide-resource-strings-if-larger=14"],
        text,
    );
    assert!(["\"0x010203\"", "dense<[1, 2]>", "0x0100000007"].iter().all(|part| hex.contains(part)));
}
