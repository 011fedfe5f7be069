//! A definition's text stays text, and how its file was saved changes nothing.

use odsgen::{Hooks, Options, emit, reference};

const DEFINITIONS: &str = include_str!("../../../tests/generated/defs/awkward.td");

/// The Rust, the stubs and the reference.
fn outputs(text: &str) -> [String; 3] {
    let model = crate::model(text, &Options::default()).unwrap();
    [emit::formatted_rust(&model, Hooks::Required), emit::stubs(&model), reference::markdown(&model)]
}

#[test]
fn controls_are_spelt_out() {
    let controls = ['\u{202e}', '\u{2066}', '\u{1b}', '\0'];
    let hooked =
        r#"def Hooked : Op<N, "hooked"> { let results = (outs Type<CPred<"x = 1; */ /* <b>">, Awkward>); }"#;
    let text =
        format!("{DEFINITIONS}{hooked}").replace("<b>", &format!("<b>{}", String::from_iter(controls)));
    let [rust, stubs, markdown] = outputs(&text);
    for output in [&rust, &stubs, &markdown] {
        assert_eq!(output.lines().find(|line| line.contains(controls)), None);
        assert!(output.contains("\\u{202e}"), "{output}");
    }
    assert!(syn::parse_file(&rust).is_ok() && syn::parse_file(&stubs).is_ok());
}

#[test]
fn a_space_that_is_none_is_named() {
    let error = crate::model("def\u{a0}A;", &Options::default()).unwrap_err();
    assert!(error.starts_with("error: this is a no-break space"), "{error}");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", DEFINITIONS.trim_end().replace("\n  ", "\n\t").replace('\n', "\r\n"));
    assert!(outputs(&saved) == outputs(DEFINITIONS));
}
