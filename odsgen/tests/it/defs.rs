//! The embedded base classes and dialects.

use odsgen::Compiler;

#[test]
fn every_embedded_file_evaluates_by_itself() {
    for path in odsgen_defs::paths() {
        if let Err(error) = Compiler::default().records(&[path]) {
            panic!("{path}: {error}");
        }
    }
}

#[test]
fn shipped_dialects_have_all_their_ops() {
    let dialects = [
        ("AffineOps.td", 16),
        ("ArithOps.td", 51),
        ("ControlFlowOps.td", 4),
        ("FuncOps.td", 5),
        ("GmlStOps.td", 2),
        ("LinalgOps.td", 3),
        ("MathOps.td", 46),
        ("MemRefOps.td", 32),
        ("SCFOps.td", 12),
        ("SparseTensorOps.td", 37),
        ("TensorOps.td", 21),
    ];
    for (path, count) in dialects {
        let model = Compiler::default().model(&[path]).unwrap_or_else(|error| panic!("{path}: {error}"));
        assert_eq!(model.ops.len(), count, "{path}");
    }
}

/// In TableGen, `"text" # Global` pastes the variable's name where its value was meant.
#[test]
fn no_predicate_holds_the_name_of_a_variable() {
    for path in odsgen_defs::paths() {
        let records = Compiler::default().records(&[path]).unwrap();
        for predicate in records.defs().filter(|record| record.is_a("CPred")) {
            let expression = predicate.str("predExpr");
            assert!(!expression.contains("Ods"), "{path}: {expression}");
        }
    }
}

/// The Rust for a dialect with this one definition.
fn rust(definition: &str) -> String {
    let header =
        "include \"mlir/Interfaces/SideEffectInterfaces.td\"\ndef D : Dialect { let name = \"d\"; }\n";
    let model = crate::model(&format!("{header}{definition}"), &Default::default()).unwrap();
    odsgen::emit::formatted_rust(&model, odsgen::Hooks::Required)
}

#[test]
fn both_spellings_of_an_op_give_the_same_rust() {
    let by_classes =
        r#"def AOp : Op<D, "a">, Arguments<(ins I32:$x)>, Results<(outs I1:$y)> { string summary = "s"; }"#;
    let by_lets = r#"def AOp : Op<D, "a"> { let arguments = (ins I32:$x); let results = (outs I1:$y); let summary = "s"; }"#;
    assert_eq!(rust(by_classes), rust(by_lets));
    assert!(rust(by_lets).contains("pub fn y("));
}

#[test]
fn the_older_names_of_effect_traits_mean_the_same() {
    let with = |name: &str| rust(&format!("def AOp : Op<D, \"a\", [{name}]>;"));
    assert!(with("NoSideEffect").contains("ALWAYS_SPECULATABLE"));
    assert!(with("RecursiveSideEffects").contains("RECURSIVE_MEMORY_EFFECTS"));
}

#[test]
fn two_threads_write_what_one_does() {
    let (mut compiler, files) = (Compiler::default(), ["ArithOps.td"]);
    let (model, hooks) = (compiler.model(&files).unwrap(), compiler.options.hooks);
    assert_eq!(compiler.rust(&files).unwrap(), odsgen::emit::rust(&model, hooks));
    assert_eq!(compiler.formatted_rust(&files).unwrap(), odsgen::emit::formatted_rust(&model, hooks));
}
