//! What a pattern can write with generated handles.

use std::collections::HashSet;

use odsgen_dialects::arith::{AddIOp, ConstantOp, MulIOp, Ops};

use super::*;

fn apply(pattern: fn(MulIOp, &mut Rewriter) -> Option<()>) -> Result<String> {
    let (module, mut ctx) = read(FUNCTIONS);
    let mut patterns = Patterns::new();
    patterns.add(pattern);
    patterns.apply(module.cast::<ModuleOp>(&ctx).unwrap(), &mut ctx)?;
    Ok(module.display(&ctx).to_string())
}

#[test]
fn the_arguments_of_an_edit_may_read_the_rewriter() {
    let text = apply(|op, rw| {
        (op.lhs(rw) != op.rhs(rw)).then_some(())?;
        op.set_lhs(rw, op.rhs(rw));
        op.set_attr(rw, "flags", op.overflow_flags_attr(rw));
        Some(())
    });
    assert!(text.unwrap().contains("arith.muli %0, %0 {flags = #arith.overflow<none>}"));
}

#[test]
fn handles_compare_hash_and_show() {
    let (module, ctx) = read(FUNCTIONS);
    let sums: Vec<AddIOp> = module.walk(&ctx).filter_map(|op| op.cast(&ctx)).collect();
    assert_eq!(HashSet::from([sums[0], sums[1], sums[0]]).len(), 2);
    assert_eq!(format!("{:?}", sums[0]), format!("AddIOp({})", sums[0].index()));
    assert_eq!(sums[0].cast(&ctx), Some(Ops::AddIOp(sums[0])));
    assert!(sums[0].is_before(&ctx, sums[1]));
    let function: DynFunctionLike = sums[0].parent_op(&ctx).unwrap().cast(&ctx).unwrap();
    assert!(module.is_ancestor_of(&ctx, function) && function == function.cast(&ctx).unwrap());
}

#[test]
fn a_pattern_that_edits_and_declines_is_an_error() {
    let edits: [fn(MulIOp, &mut Rewriter); 3] = [
        |op, rw| op.set_lhs(rw, op.rhs(rw)),
        |op, rw| op.move_before(rw, op.previous_op(rw).unwrap()),
        |op, rw| {
            let sum = rw.create(AddIOp::build(op.lhs(rw), op.rhs(rw)));
            rw.replace_op_with(op, sum);
        },
    ];
    for edit in edits {
        let ((module, mut ctx), mut patterns) = (read(FUNCTIONS), Patterns::new());
        patterns.add(|op, rw| {
            edit(op, rw);
            None
        });
        let error = patterns.apply(module, &mut ctx).unwrap_err();
        assert!(error.message().ends_with("changed the IR at `arith.muli`, and then gave `None`"));
        assert_eq!(error.position().unwrap().line, 4);
    }
}

#[test]
fn dead_ops_that_a_declining_pattern_leaves_are_erased() {
    let text = apply(|_, rw| {
        let one = rw.create(ConstantOp::build(Attr::int(rw, Type::I32, 1)));
        rw.create(AddIOp::build(one.result(rw), one.result(rw)));
        None
    });
    assert_eq!(text.unwrap(), apply(|_, _| None).unwrap());
}
