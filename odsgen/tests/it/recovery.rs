//! One run reports the errors of TableGen and of ODS, and none that only follows from another.

use odsgen::Compiler;

/// The first line of each error of a dialect, with its line among the `definitions`.
fn errors(definitions: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let head = "include \"mlir/IR/AttrTypeBase.td\" include \"mlir/IR/OpBase.td\" def D : Dialect { let name = \"d\"; }";
    let faulty = "def LastOp : Op<D, \"last\"> { let assemblyFormat = \"$none attr-dict\"; }";
    std::fs::write(folder.path().join("t.td"), format!("{head}\n{definitions}\n{faulty}")).unwrap();
    let mut compiler = Compiler::for_crate(folder.path()).unwrap();
    let error = compiler.rust(&["t.td"]).unwrap_err();
    let line = |it: &odsgen::diagnostic::Diagnostic| compiler.sources().position(it.span).unwrap().line - 1;
    error.diagnostics().iter().map(|it| format!("{}: {}", line(it), it.message)).collect()
}

#[test]
fn each_fault_gives_one_error_and_hides_no_other() {
    let uses_x = r#"let assemblyFormat = "$x attr-dict";"#;
    let cases = [
        format!("def AOp : Op<D, \"a\"> {{ let argumnts = (ins I1:$x); {uses_x} }}"),
        format!("def AOp : Op<D, \"a\"> {{ let arguments = (ins I0:$x); {uses_x} }}"),
        format!("class A : Op<D, \"a\"> {{ let argumnts = (ins I1:$x); }}\ndef AOp : A {{ {uses_x} }}"),
        format!("class A : Op<D, \"a\"> {{ let arguments = (ins I1:$x) }}\ndef AOp : A {{ {uses_x} }}"),
        format!("clas A : Op<D, \"a\">;\ndef AOp : A {{ {uses_x} }}"),
        format!("def T : I<\"one\">;\ndef AOp : Op<D, \"a\"> {{ let arguments = (ins T:$x); {uses_x} }}"),
        "multiclass M { def Op : Op<D, \"a\"> }\ndefm A : M;\ndefvar a = AOp;".into(),
        "def D_Box : TypeDef<D, \"Box\"> { let mnemonic \"box\"; }\ndef AOp : Op<D, \"a\"> { let results = (outs D_Box); }".into(),
        "def D_Box : TypeDef<D, \"Box\"> { let mnemnic = \"box\"; }".into(),
        "include \"Missing.td\"\ndef AOp : Missing<\"a\">;".into(),
        "def AOp : Op<D, \"a\"> { let summary = \"open;\n}\ndefvar a = AOp;".into(),
    ];
    for case in cases {
        let errors = errors(&case);
        assert!(
            errors.len() == 2 && errors[0].starts_with("1: ") && errors[1].contains("`none`"),
            "{case}\n{errors:#?}"
        );
    }
}

#[test]
fn an_error_is_left_out_only_if_it_misses_what_was_lost() {
    let lost = "def D_Box : TypeDef<D, \"Box\"> { let mnemonic = \"box\"; let sumary = \"\"; }\ndef D_Cup : Op<D, \"cup\"> { let sumary = \"\"; }";
    let builder = |class| {
        let builder = format!("OpBuilder<(ins \"::mlir::d::{class}\":$x), [{{ let y = x; todo!() }}]>");
        errors(&format!("{lost}\ndef AOp : Op<D, \"a\"> {{ let builders = [{builder}]; }}")).len()
    };
    assert_eq!([builder("BoxType"), builder("JarType")], [3, 4]);
    let namesake =
        errors(&format!("{lost}\ndef AOp : Op<D, \"a\"> {{ let assemblyFormat = \"cup attr-dict\"; }}"));
    assert!(namesake[2].starts_with("3: there is no directive `cup`"), "{namesake:#?}");
}
