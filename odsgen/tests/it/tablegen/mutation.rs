//! Seeded mutations of TableGen never cause a panic.

use odsgen_test_support::fuzz;

#[test]
fn mutated_tablegen_gives_records_or_located_errors() {
    // The inputs of the other tests use the whole language between them.
    let tests = [include_str!("language.rs"), include_str!("errors.rs")];
    let mut samples = tests.map(fuzz::strings_in).concat();
    samples.retain(|text| text.contains(';') && !text.contains("-->"));
    fuzz::run(&samples, 1000, |text| {
        let shown = super::show(text);
        assert!(!shown.starts_with("error") || shown.contains("--> t.td:"), "no place for the {shown}");
        !shown.starts_with("error")
    });
}
