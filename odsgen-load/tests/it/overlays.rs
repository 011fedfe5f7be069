//! Overlays, on the manual's example.

use expect_test::expect;
use odsgen_ir::Context;
use odsgen_load::{Compiler, Dialects};

/// The example with more amendments, or the errors of those.
fn amended(more: &str) -> Result<Context, String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("More.td");
    std::fs::write(&file, more).unwrap();
    let (mut compiler, mut dialects, mut ctx) = (Compiler::default(), Dialects::new(), Context::new());
    compiler.options.includes.push(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/manual/defs").into());
    match dialects.load(&mut compiler, &["NetOverlay.td".into(), file]) {
        Ok(()) => dialects.register(&mut ctx).map(|()| ctx).map_err(|error| error.to_string()),
        Err(odsgen_load::Error::Definitions(error)) => {
            let [only] = error.diagnostics() else { panic!("{error}") };
            Err(format!("{}: {} {:?}", compiler.sources().text(only.span), only.message, only.helps))
        }
        Err(other) => panic!("{other}"),
    }
}

fn read(more: &str, text: &str) -> String {
    let ctx = &mut amended(more).unwrap();
    odsgen_ir::parse(ctx, text).map_or_else(|it| it.message().to_owned(), |it| it.display(ctx).to_string())
}

#[test]
fn declared_syntax_needs_no_rust() {
    let text = "module {
  net.weight private @w
  net.func private @f(%arg0: f32 {net.a}, %arg1: !net.legacy<any thing>) {
    %0 = net.add %arg0, %arg0 : f32, f32 -> f32
    %1 = net.round %0, exponent 5 mantissa 10 : f32
    %2 = net.start : !net.token
    net.wait %2 : !net.token
    net.pool over <sizes = [2, 2], strides = [1], device = 1>
  }
}";
    assert_eq!(read(r#"def : DefineDirective<"Over", "`over` $0">;"#, text), text);
}

#[test]
fn declared_predicates_and_added_traits_are_checked() {
    let add = |lhs, sum| format!("net.func @f(%a: {lhs}) {{ %0 = net.add %a, %a : {lhs}, {lhs} -> {sum} }}");
    assert!(read("", &add("index", "index")).contains("to be number"));
    assert!(read("", &add("f32", "f64")).starts_with("`net.add`"));
    let loosened = r#"def : Amend<"net.a*"> { let removeTraits = ["SameOperandsAndResultType"]; }"#;
    assert!(read(loosened, &add("f32", "f64")).contains("-> f64"));
    assert!(read("", "net.func @f(%a: f32) { net.wait %a : f32 }").contains("to be token"));
}

#[test]
fn a_directive_may_anchor_a_group() {
    let more = r#"
        def Net_TagOp : Net_Op<"tag"> {
          let arguments = (ins OptionalAttr<I32Attr>:$id);
          let assemblyFormat = "(custom<Id>($id)^)? attr-dict";
        }
        def : DefineDirective<"Id", "`id` `(` $0 `)`">;
        def : ReplaceText<"net.tag", "assemblyFormat", "`id`", "`number`">;"#;
    let text = "module {\n  net.tag number(1)\n  net.tag\n}";
    assert_eq!(read(more, text), text);
}

#[test]
fn faults_are_shown_where_they_are_written() {
    let faults = [
        r#"def : LeaveOut<"net.add Net_WaitOps">;"#,
        r#"def : LeaveOut<"Net_Number">;"#,
        r#"def : LeaveOut<"Net_Op"> { let mentioning = "nowhere"; }"#,
        r#"def : LeaveOut<"Net_Op"> { let having = ["result"]; }"#,
        r#"def : Amend<"net.add"> { let mnemonic = "plus"; }"#,
        r#"def : Amend<"net.add"> { int summary = 1; }"#,
        r#"def : Amend<"net.add"> { let retype = (ins F32:$lsh); }"#,
        r#"def : Amend<"net.add"> { let removeTraits = ["Terminator"]; }"#,
        r#"def : Amend<"Net_Number"> { let addTraits = [Pure]; }"#,
        r#"def : Amend<"Net_Number"> { Type baseType = Net_Number; }"#,
        r#"def : SetFormat<"net.wait", "$tokn attr-dict `:` type($token)">;"#,
        r#"def : FunctionSyntax<"net.wait">;"#,
        r#"def : DefineDirective<"Ovr", "$0">;"#,
        r#"def : DefineDirective<"Over", "$1">;"#,
        r#"def : DefinePredicate<"::llvm::isa<::net::TokenType>($_self)", Neg<Net_Token.predicate>>;"#,
        r#"def : ParameterType<"Place", "int">;"#,
        r#"def : ParameterType<"Device", "[Device]">;"#,
    ];
    expect![[r#"
        Net_WaitOps: there is no definition or class `Net_WaitOps` ["did you mean `Net_WaitOp`?"]
        Net_Number: `Net_Number` is no op, type, attribute or rule ["to take a trait or an interface from a definition, use `removeTraits`"]
        Net_Op: none of these meets the amendment's conditions []
        result: no target has a field `result` ["did you mean `results`?"]
        mnemonic: `Net_AddOp` has no field `mnemonic` []
        summary: the field `summary` of `Net_AddOp` has another type []
        F32:$lsh: no target has a part `lsh` ["did you mean `lhs`?"]
        Terminator: no target has the trait `Terminator` []
        addTraits: `Net_Number` has no field `traits` []
        baseType: this would make a definition a part of itself []
        $tokn: `net.wait` has no operand, result, attribute, region or successor `tokn` ["did you mean `token`?"]
        def: `net.wait` cannot have the syntax of a function: it has no attribute `function_type` []
        Ovr: no format has `custom<Ovr>` ["did you mean `Over`?"]
        $1: there is no argument `$1` ["arguments count from `$0`; `let arity = N;` chooses the uses that have N"]
        ::llvm::isa<::net::TokenType>($_self): this would make a definition a part of itself []
        Place: no parameter has the type `Place` []
        def: a parameter cannot be stored as `[Device]` ["name a number, a string, an enum, a type, an attribute, or a list of those such as `[int64_t]`"]"#]].assert_eq(&faults.map(|text| amended(text).err().expect(text)).join("\n"));
}
