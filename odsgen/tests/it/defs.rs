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
