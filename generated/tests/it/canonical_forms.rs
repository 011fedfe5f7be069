//! What `--canonicalize` makes of control flow, and of the ops that compute values.

use expect_test::{ExpectFile, expect_file};

use super::*;

const CONTROL_FLOW: &str = include_str!("inputs/control-flow.mlir");

fn check(text: &str, expected: ExpectFile) {
    let once = after(Pass::CANONICALIZE, text);
    expected.assert_eq(&once);
    assert_eq!(after(Pass::CANONICALIZE, &once), once);
}

#[test]
fn control_flow() {
    check(CONTROL_FLOW, expect_file!["inputs/control-flow.canonical.mlir"]);
}

#[test]
fn values() {
    check(include_str!("inputs/values.mlir"), expect_file!["inputs/values.canonical.mlir"]);
}

#[test]
fn the_driver_follows_its_options() {
    let run = |change: fn(&mut odsgen_ir::rewrite::DriverOptions)| {
        let ctx = &mut context();
        let module = parse(ctx, CONTROL_FLOW);
        let mut patterns = Patterns::canonical(ctx);
        change(&mut patterns.options);
        patterns.apply(*module, ctx).unwrap();
        module.verify(ctx).unwrap();
        module.display(ctx).to_string()
    };
    assert!(run(|it| it.max_iterations = Some(0)).contains("cf.assert"));
    assert!(!run(|it| it.max_iterations = Some(1)).contains("cf.assert"));
    assert!(!run(|it| it.top_down = false).contains("scf.while"));
    assert!(run(|it| it.simplify_regions = false).contains("no predecessors"));
}
