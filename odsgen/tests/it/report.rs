//! A fault in a class is one error, however many definitions have it.

use odsgen::source::SourceMap;
use odsgen::{Options, ods, tablegen};

const PRELUDE: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Toy : Dialect { let name = "toy"; }
"#;

/// Each message, with its notes.
fn errors(text: &str) -> Vec<String> {
    let (options, mut sources) = (Options::default(), SourceMap::default());
    let records = tablegen::evaluate_text("t.td", &[PRELUDE, text].concat(), &options, &mut sources).unwrap();
    let errors = ods::read(&records, &sources, &options).unwrap_err();
    errors.into_iter().map(|error| [vec![error.message], error.notes].concat().join("; ")).collect()
}

#[test]
fn a_fault_in_a_class_is_reported_once() {
    let bodies = [
        r#"let assemblyFormat = "$x attr-dict";"#,
        r#"let assemblyFormat = "`a`";"#,
        r#"let arguments = (ins I32:$x); let assemblyFormat = "attr-dict";"#,
        r#"let arguments = (ins AnyType:$x); let assemblyFormat = "$x attr-dict";"#,
        "let arguments = (ins Variadic<I32>:$x, Variadic<I32>:$y);",
        r#"let arguments = (ins VariadicOfVariadic<I32, "sizes">:$x);"#,
        r#"let traits = [AllTypesMatch<["x", "y"]>]; let arguments = (ins I32:$x);"#,
    ];
    for body in bodies {
        let ops = r#"def AOp : Base<"a">; def BOp : Base<"b">;"#;
        let errors = errors(&format!("class Base<string name> : Op<Toy, name> {{ {body} }} {ops}"));
        assert!(
            matches!(&errors[..], [only] if only.ends_with("this concerns `AOp` and `BOp`")),
            "{body}: {errors:?}"
        );
    }
}

#[test]
fn a_definition_may_be_named_like_what_it_lacks() {
    let text = r#"class Base<string name> : TypeDef<Toy, name> {
          let cppClassName = name;
          let mnemonic = name;
          let assemblyFormat = "$Width";
        }
        def Width : Base<"Width">;
        def Other : Base<"Other">;"#;
    assert_eq!(errors(text), ["`Width` has no parameter `Width`; this concerns `Width` and `Other`"]);
}

#[test]
fn different_faults_at_one_place_stay_apart() {
    let text = r#"class Base<string name, dag operands> : Op<Toy, name> {
          let arguments = operands;
          let assemblyFormat = "attr-dict";
        }
        def AOp : Base<"a", (ins I32:$x)>;
        def BOp : Base<"b", (ins I32:$y)>;"#;
    let wanted = [
        "the format of `toy.a` leaves out the operand `x`",
        "the format of `toy.b` leaves out the operand `y`",
    ];
    assert_eq!(errors(text), wanted);
}
