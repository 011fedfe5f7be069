//! Values remember where they were written.

use super::evaluate;

const TEXT: &str = r#"
class Op<string head> { string format = head # " `:` " # [{type($result)}]; string note = "base"; }
def ins;
def Add : Op<"\"é\" $lhs"> {
  string edited = !subst("OLD", "fresh", !substr("cut OLD tail", 4));
  dag arguments = !con((ins 1:$first), (ins "two":$second));
  let note = "own";
}"#;

#[test]
fn through_escapes_joins_and_substitutions() {
    let (records, sources) = evaluate(TEXT).unwrap();
    let add = records.def("Add").unwrap();
    for (field, word, line) in [
        ("format", "é", 4),
        ("format", "$lhs", 4),
        ("format", "`:`", 2),
        ("format", "$result", 2),
        ("edited", "fresh", 5),
        ("edited", "tail", 5),
    ] {
        let text = add.text(field).unwrap();
        let at = text.as_str().find(word).unwrap();
        let span = text.span_of(at..at + word.len());
        assert_eq!((sources.text(span), sources.position(span).unwrap().line), (word, line));
    }
    assert_eq!(sources.text(add.text("format").unwrap().span_of(0..1)), "\\\"");
}

#[test]
fn of_records_fields_and_dag_arguments() {
    let (records, sources) = evaluate(TEXT).unwrap();
    let add = records.def("Add").unwrap();
    assert_eq!(sources.text(add.span()), "Add");
    assert_eq!(sources.position(add.field_span("note")).unwrap().line, 7);
    let args = add.dag("arguments").unwrap().args();
    let written: Vec<_> =
        args.map(|arg| [arg.span(), arg.name.unwrap().span()].map(|span| sources.text(span))).collect();
    assert_eq!(written, [["1:$first", "first"], ["\"two\":$second", "second"]]);
}
