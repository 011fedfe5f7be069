//! Runaway definitions are refused with a place, and large ones below the limits are accepted.

use odsgen::Options;

use crate::interfaces::read;

#[track_caller]
fn refused(text: &str, why: &str) {
    let errors = read(text, &Options::default()).expect_err("this should be refused");
    assert!(errors.starts_with(&format!("error: {why}")) && errors.contains("--> t.td:"), "{errors}");
}

fn op(field: &str, value: &str) -> String {
    format!("def A : Op<D, \"a\"> {{ let {field} = {value}; }}")
}

#[test]
fn lists() {
    let results = |count| op("results", &format!("!dag(outs, !listsplat(I1, {count}), ?)"));
    assert_eq!(read(&results(1000), &Options::default()).unwrap().ops[0].results.len(), 1000);
    refused(&results(1001), "this list is longer");
    let methods = "!foreach(n, !range(1001), InterfaceMethod<\"\", \"int\", \"m\" # n>)";
    refused(
        &format!("def Many : OpInterface<\"Many\"> {{ let methods = {methods}; }}"),
        "this list is longer",
    );
    refused(
        &op("assemblyFormat", &format!("\"{}attr-dict\"", "`a` ".repeat(20_000))),
        "this format is longer",
    );
}

#[test]
fn many_equal_types_follow_from_the_last() {
    let text = r#"defvar names = !foreach(n, !range(500), "r" # n);
        def A : Op<D, "a", [AllTypesMatch<names>]> {
          let results = !dag(outs, !listsplat(AnyType, 500), names);
          let assemblyFormat = "attr-dict type($r499)";
        }"#;
    let model = read(text, &Options::default()).unwrap();
    assert!(model.ops[0].results.iter().map(|it| it.deductions.len()).sum::<usize>() < 500 * 40);
}

#[test]
fn traits_that_double() {
    let lists = "!foldl(TraitList<[Commutative]>, !range(60), last, n, TraitList<[last, last]>)";
    refused(&format!("def A : Op<D, \"a\", [{lists}]>;"), "this has more traits");
}

#[test]
fn long_rust() {
    let body = format!("[{{ fn f() -> u32 {{ {}1 }} }}]", "1 + ".repeat(70_000));
    refused(&op("extraClassDeclaration", &body), "this code is longer");
}

#[test]
fn deep_rust() {
    for piece in [
        "(",
        "!",
        "break ",
        ".. ",
        "if ",
        "|| ",
        "x = ",
        "None::<fn() -> ",
        "|a, b| ",
        "None::<V<a, ",
        "break {} + ",
    ] {
        let body = format!("[{{ fn f() {{ {}1 }} }}]", piece.repeat(5_000));
        refused(&op("extraClassDeclaration", &body), "this code nests more");
    }
}

#[test]
fn errors_stop_at_a_hundred() {
    let ops: String =
        (0..150).map(|n| format!("def A{n} : Op<D, \"a{n}\"> {{ let results = ?; }}\n")).collect();
    let errors = read(&ops, &Options::default()).unwrap_err();
    assert_eq!(errors.matches("`results` is not set").count(), 100);
    assert!(errors.ends_with("error: 50 more errors are not shown\n"));
}
