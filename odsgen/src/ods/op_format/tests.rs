use expect_test::{expect, expect_file};

use crate::source::SourceMap;
use crate::{Hooks, Options, diagnostic, ods, tablegen};

const MIXED: &str = "let arguments = (ins I32:$one, Variadic<AnyType>:$many, AnyAttr:$any, UnitAttr:$flag);";
const NOTHING: &str = "";
const ONE: &str = "let arguments = (ins I32:$one);";
const ANY: &str = "let arguments = (ins AnyType:$input);";
const MAYBE: &str = "let arguments = (ins Optional<I32>:$maybe);";
const COUNT: &str = "let arguments = (ins I32Attr:$count);";
const FLAGS: &str = "let arguments = (ins UnitAttr:$a, UnitAttr:$b);";
const RESULT: &str = "let results = (outs AnyType:$out);";
const BODY: &str = "let regions = (region AnyRegion:$body);";

/// The distinct formats of these definitions, or the rendered errors.
fn compile(definitions: &str) -> Result<String, String> {
    let text =
        format!("include \"mlir/IR/OpBase.td\"\ndef D : Dialect {{ let name = \"d\"; }}\n{definitions}");
    let (options, mut sources) = (Options::default(), SourceMap::default());
    let model = tablegen::evaluate_text("t.td", &text, &options, &mut sources)
        .and_then(|records| ods::read(&records, &sources, &options))
        .map_err(|errors| diagnostic::render(&errors, &sources))?;
    Ok(model
        .definitions(Hooks::Optional)
        .tables
        .formats
        .iter()
        .map(|format| {
            format!(
                "{format:?}
"
            )
        })
        .collect())
}

fn op(parts: &str, format: &str) -> String {
    format!("def AOp : Op<D, \"a\"> {{\n  {parts}\n  let assemblyFormat = [{{ {format} }}];\n}}\n")
}

fn errors(cases: &[(&str, &str)]) -> String {
    let render = |&(parts, format): &(&str, &str)| compile(&op(parts, format)).expect_err(format);
    cases.iter().map(render).collect::<Vec<_>>().join("\n=====\n")
}

#[test]
fn syntax_errors() {
    let deep = "type(".repeat(40);
    let formats = [
        "`open attr-dict",
        "`a b` attr-dict",
        "$ attr-dict",
        "attr-dict : $one",
        "attr-dcit",
        "$one^ attr-dict",
        "($one^) attr-dict",
        "($one)? attr-dict",
        "($one^ $two^)? attr-dict",
        "($one^",
        "($one^):`x`? attr-dict",
        "type($one, $two)",
        "functional-type(operands)",
        "custom($one)",
        "custom<X>($one \"s\")",
        "custom<X>(\"open)",
        "oilist(`a` | ) attr-dict",
        "é",
        &deep,
    ];
    expect_file!["snapshots/syntax.txt"].assert_eq(&errors(&formats.map(|format| (ONE, format))));
}

#[test]
fn binding_errors() {
    expect_file!["snapshots/binding.txt"].assert_eq(&errors(&[
        (ANY, "$inptu attr-dict `:` type($input)"),
        (ANY, "$input attr-dict"),
        (ANY, "$first $second attr-dict"),
        (ONE, "$one"),
        (ONE, "$one $one attr-dict"),
        (ONE, "$one operands attr-dict"),
        (ONE, "$one attr-dict attr-dict-with-keyword"),
        (ONE, "$one attr-dict functional-type(operands, results) type($one)"),
        (ONE, "qualified($one) attr-dict"),
        (ONE, "$one ref($one) \"text\" params attr-dict"),
        (COUNT, "type($count) attr-dict"),
        (RESULT, "$out attr-dict"),
        (RESULT, "attr-dict"),
        ("let results = (outs Variadic<I32>);", "attr-dict"),
        (BODY, "attr-dict"),
        ("let successors = (successor AnySuccessor:$next);", "attr-dict"),
    ]));
}

#[test]
fn directive_errors() {
    expect_file!["snapshots/directive.txt"].assert_eq(&errors(&[
        (NOTHING, "custom<X>() attr-dict"),
        (ONE, "custom<X>(ref($one)) $one attr-dict"),
        (ONE, "custom<X>(operands) attr-dict"),
        (ONE, "custom<X>($one, `x`) attr-dict"),
        (NOTHING, "prop-dict custom<X>(ref(prop-dict)) attr-dict"),
    ]));
}

#[test]
fn group_errors() {
    expect_file!["snapshots/group.txt"].assert_eq(&errors(&[
        (ONE, "(`x` $one^)? attr-dict"),
        (COUNT, "(`x` $count^)? attr-dict"),
        ("let arguments = (ins I64Prop:$size);", "(`x` $size^)? attr-dict"),
        (MAYBE, "(`x`^ $maybe)? attr-dict"),
        (MAYBE, "(type($maybe) $maybe^)? attr-dict"),
        (MAYBE, "(`x` $maybe^ attr-dict)?"),
        (MAYBE, "$maybe (`x` custom<X>(ref($maybe))^)? attr-dict"),
        (MAYBE, "oilist($maybe) attr-dict"),
        (COUNT, "oilist(`x` $count) attr-dict"),
        (FLAGS, "oilist(`x` $a | `x` $b) attr-dict"),
    ]));
}

#[test]
fn ambiguity_errors() {
    expect_file!["snapshots/ambiguity.txt"].assert_eq(&errors(&[
        (BODY, "attr-dict $body"),
        (BODY, "attr-dict ($body^)?"),
        (MIXED, "$one $any $many attr-dict `:` type($many)"),
        (FLAGS, "oilist(`x` $a) `x` attr-dict"),
        (FLAGS, "oilist(`x` $a) oilist(`x` $b) attr-dict"),
    ]));
}

#[test]
fn equal_formats_are_kept_once() {
    let definitions = r#"
        foreach name = ["add", "mul"] in def name # Op : Op<D, name, [AllTypesMatch<["lhs", "rhs", "sum"]>]> {
          let arguments = (ins AnyType:$lhs, AnyType:$rhs, UnitAttr:$exact, OptionalAttr<StrAttr>:$note);
          let results = (outs AnyType:$sum);
          let assemblyFormat = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($sum)";
        }"#;
    expect![[r#"
        OpFormat { steps: [Space, Plain(Operand(0)), Token(","), Space, Plain(Operand(1)), Group(Clause { anchors: [Slot(0)], steps: [Space, Token("exact"), Flag(0)], otherwise: [], inverted: false, ambiguous: false }), Plain(AttrDict), Space, Token(":"), Space, Plain(ResultType(0))], deductions: [(Operand(0), Same(Result(0))), (Operand(1), Same(Operand(0)))], listed: [1], directives: [], infers_results: false, has_prop_dict: false, has_hooks: false }
    "#]].assert_eq(&compile(definitions).unwrap());
}

#[test]
fn a_format_takes_the_place_of_custom_syntax() {
    let parts = "let hasCustomAssemblyFormat = 1;";
    expect![[r#"
        OpFormat { steps: [Plain(AttrDict)], deductions: [], listed: [], directives: [], infers_results: false, has_prop_dict: false, has_hooks: false }
    "#]]
    .assert_eq(&compile(&op(parts, "attr-dict")).unwrap());
}
