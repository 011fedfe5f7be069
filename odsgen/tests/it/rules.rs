//! What the compiler says of declarative rewrite rules.

use expect_test::expect_file;
use odsgen::Options;

const OPS: &str = r#"include "mlir/IR/PatternBase.td" include "mlir/Interfaces/InferTypeOpInterface.td"
def Unary : Op<D, "unary", [SameOperandsAndResultType]> { let arguments = (ins AnyType:$in); let results = (outs AnyType); }
def Scale : Op<D, "scale"> { let arguments = (ins AnyType:$in, I32Attr:$factor); let results = (outs AnyType); }
def Pair : Op<D, "pair"> { let arguments = (ins Variadic<AnyType>:$in); let results = (outs AnyType, AnyType); }
def Sink : Op<D, "sink"> { let arguments = (ins AnyType:$in); }
def Jump : Op<D, "jump", [Terminator]> { let successors = (successor AnySuccessor:$to); }"#;

/// Each rule's error, or else its hooks.
fn report(rules: &[&str]) -> String {
    let outcome = |rule: &&str| match crate::interfaces::read(&format!("{OPS}\n{rule}"), &Options::default())
    {
        Ok(model) => {
            let hooks = model.hooks.iter().map(|hook| format!("  {} for {}\n", hook.interface, hook.target));
            format!("accepted: {rule}\n{}", hooks.collect::<String>())
        }
        Err(errors) => errors,
    };
    rules.iter().map(outcome).collect::<Vec<_>>().join("\n")
}

#[test]
fn bad_source_patterns() {
    expect_file!["snapshots/rule_sources.txt"].assert_eq(&report(&[
        "def : Pat<(either $x, $y), (Unary $x)>;",
        "def : Pat<(Scale $x), (Unary $x)>;",
        "def : Pat<(Scale $x, $x), (Unary $x)>;",
        "def : Pat<(Scale I32Attr:$x, $y), (Unary $x)>;",
        "def : Pat<(Scale $x, F32:$y), (Unary $x)>;",
        "def : Pat<(Scale $x, 3), (Unary $x)>;",
        "def : Pat<(Scale $x, (Unary $y)), (Unary $x)>;",
        "def : Pat<(Scale (either $x, $y)), (Unary $x)>;",
        "def : Pat<(Unary (variadic $x)), (Unary $x)>;",
        "def : Pat<(Unary (Sink $x)), (Unary $x)>;",
        "def : Pat<(Unary Unary:$x), (Unary $x)>;",
        "def : Pat<(Unary (location $x)), (Unary $x)>;",
        "def : Pattern<(Pair (Unary $x)), [(Unary $x), (Unary $x)]>;",
        "def : Pat<(Unary $x), (Unary $x), [(Unary $x)]>;",
        "def : Pat<(Unary $x), (Unary $x), [(F32 $x, $x)]>;",
        "def : Pat<(Unary $x), (Unary $x), [(HasNoUseOf)]>;",
        "def : Pat<(Unary $x), (Unary $x), [], [], (addBenefit \"high\")>;",
    ]));
}

#[test]
fn bad_result_patterns() {
    expect_file!["snapshots/rule_results.txt"].assert_eq(&report(&[
        "def : Pat<(Unary $input), (Unary $inptu)>;",
        "def : Pat<(Unary $x), (Unary:$x $x)>;",
        "def : Pat<(Unary $x), (Scale $x)>;",
        "def : Pat<(Unary $x), (Scale $x, ?)>;",
        "def : Pat<(Scale $x, $y), (Scale $y, $x)>;",
        "def : Pat<(Scale $x, $y), (Scale $x, I32Attr)>;",
        "def : Pat<(Scale $x, $y), (replaceWithValue $y)>;",
        "def : Pat<(Scale $x, $y), (Unary (Scale $x, $y))>;",
        "def : Pat<(Scale $x, $y), (Scale $x, $y, (returnType $x, $x))>;",
        "def : Pat<(Scale $x, $y), (Scale (location $x), $y)>;",
        "def : Pat<(Scale $x, $y), (Unary $x, (location $y))>;",
        "def : Pat<(Unary:$old $x), (Unary $old)>;",
        "def : Pat<(Unary $x), (Pair $x)>;",
        "def : Pat<(Unary $x), (Pair:$new__2 $x, (returnType $x, $x))>;",
        "def : Pat<(Pair (variadic $x)), (Unary $x)>;",
        "def : Pat<(Sink $x), (Jump)>;",
    ]));
}

#[test]
fn native_code() {
    expect_file!["snapshots/rule_code.txt"].assert_eq(&report(&[
        r#"def : Pat<(Unary $x), (NativeCodeCall<"make($0, $1)"> $x)>;"#,
        r#"def : Pat<(Unary $x), (NativeCodeCall<"|x| x"> $x)>;"#,
        r#"def : Pat<(Unary $x), (NativeCodeCall<"|b, x| x +"> $x)>;"#,
        r#"def : Pat<(Unary $x), (NativeCodeCall<"|b, x| x"> (NativeCodeCall<"$0"> $x))>;"#,
        r#"def : Pat<(Unary $x), (NativeCodeCall<"Some($0.ty(ctx))"> $x)>;"#,
        r#"def Fused : Pat<(Unary $x), (NativeCodeCall<"$_builder.create<X>($_loc, $0)"> $x)>;"#,
        r#"def Copy : NativeCodeCallVoid<"copy($0...)">; def : Pat<(Unary $x), (Unary $x), [], [(Copy $x)]>;"#,
        r#"def : Pat<(Unary $x), (Unary $x), [(Constraint<CPred<"isCheap($0, $1)">> $x, $x)]>;"#,
        r#"def : Pat<(Scale $x, $y), (Scale $x, (NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + 1)"> $y))>;"#,
    ]));
}
