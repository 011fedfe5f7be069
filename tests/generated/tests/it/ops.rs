//! The accessors, drafts and segment sizes of generated ops.

use expect_test::expect;
use odsgen_ir::prelude::*;
use odsgen_ir::{PrintOptions, ods};

use self::o::*;

mod o {
    odsgen_macros::include_ops!("ops.td");
}

fn context() -> Context {
    let mut ctx = Context::new();
    o::register(&mut ctx);
    ctx
}

/// Runs `test` at the end of a module's body, with five `i32` values.
fn with_values(test: impl FnOnce(&mut Builder, [Value; 5])) {
    let ctx = &mut context();
    let module = odsgen_ir::parse(ctx, "").unwrap();
    let body = module.base().regions(ctx)[0].entry(ctx).unwrap();
    let b = &mut Builder::at_end(ctx, body);
    let values = b.create(SourceOp::build(&[Type::I32; 5])).values(b).try_into().unwrap();
    test(b, values);
    module.verify(ctx).unwrap();
}

fn sizes(ctx: &Context, op: SizedOp) -> &[i32] {
    op.attr(ctx, "operandSegmentSizes").unwrap().as_slice(ctx).unwrap()
}

#[test]
fn a_draft_computes_the_sizes() {
    with_values(|b, [v, w, x, y, z]| {
        let draft = SizedOp::build(&[Type::I32; 2], &[v, w], x, &[&[z], &[], &[v, w]]);
        let op = b.create(draft.mask(v).flag_type(Type::I1).mask(y));
        assert_eq!((op.head(b), op.pivot(b), op.mask(b)), (&[v, w][..], x, Some(y)));
        assert_eq!(op.rows(b).collect::<Vec<_>>(), [&[z][..], &[], &[v, w]]);
        assert_eq!((op.flag(b), op.outputs(b)), (Some(op.results(b)[0]), &op.results(b)[1..]));
        assert_eq!(sizes(b, op), [2, 1, 1, 3]);
    });
}

#[test]
fn each_edit_keeps_the_sizes_right() {
    with_values(|b, [v, w, x, y, z]| {
        let op = b.create(SizedOp::build(&[], &[], x, &[]));
        op.head_mut(b).push(w);
        op.head_mut(b).insert(0, v);
        op.set_mask(b, Some(y));
        op.set_rows(b, &[&[z, z], &[v]]);
        assert_eq!((op.operands(b), sizes(b, op)), (&[v, w, x, y, z, z, v][..], &[2, 1, 1, 3][..]));
        op.verify(b).unwrap();

        op.head_mut(b).remove(0);
        op.head_mut(b).splice(0..1, &[y, y, y]);
        op.set_mask(b, None);
        op.set_pivot(b, v);
        op.set_rows(b, &[&[]]);
        assert_eq!((op.operands(b), sizes(b, op)), (&[y, y, y, v][..], &[3, 1, 0, 0][..]));
        assert_eq!([v, w, x, y, z].map(|value| value.uses(b).count()), [1, 0, 0, 3, 0]);
    });
}

#[test]
fn even_groups_change_together() {
    with_values(|b, [v, w, x, y, z]| {
        let op = b.create(EvenOp::build(&[Type::I1], &[Type::I8], &[v], x, &[w]));
        assert_eq!((op.lows(b)[0].ty(b), op.highs(b)[0].ty(b)), (Type::I1, Type::I8));
        op.set_values(b, &[z]);
        assert_eq!(op.operands(b), [v, x, z]);
        ods::set_even_operands(b, op.base(), &[&[v, w], &[y, z]]);
        assert_eq!((op.keys(b), op.pivot(b), op.values(b)), (&[v, w][..], x, &[y, z][..]));
    });
}

#[test]
#[should_panic(expected = "resize all with `set_even_operands`")]
fn one_even_group_cannot_grow_alone() {
    with_values(|b, [v, ..]| b.create(EvenOp::build(&[], &[], &[], v, &[])).keys_mut(b).push(v));
}

#[test]
fn a_draft_that_fails_leaves_nothing_behind() {
    with_values(|b, [v, ..]| {
        let uneven = b.try_create(EvenOp::build(&[], &[], &[v], v, &[])).map(drop);
        let scalar = b.try_create(SplitOp::build(v, 0)).map(drop);
        let messages = [uneven, scalar].map(|outcome| format!("{}\n", outcome.unwrap_err().message()));
        expect![[r#"
            `o.even` needs variadic groups of one length
            `o.split` has operands from which no result type follows
        "#]]
        .assert_eq(&messages.concat());
        assert_eq!(v.uses(b).count(), 0);
    });
}

#[test]
fn a_draft_infers_results_and_fills_defaults() {
    with_values(|b, _| {
        let tensor = Type::tensor(b, &[4], Type::F32);
        let whole = b.create(SourceOp::build(&[tensor])).values(b)[0];
        let op = b.create(SplitOp::build(whole, 2));
        let types = [op.element(b), op.copy(b), op.count(b)].map(|value| value.ty(b));
        assert_eq!(types, [Type::F32, Type::F32, Type::INDEX]);
        assert_eq!((op.at(b), op.step(b), op.note(b)), (2, 4, None));
        let op = b.create(SplitOp::build(whole, 2).note("n").step(1));
        op.set_at(b, 3);
        assert_eq!((op.at(b), op.step(b), op.note(b)), (3, 1, Some("n")));
        op.set_note(b, None);
        assert_eq!(op.attr(b, "note"), None);
    });
}

#[test]
fn a_draft_takes_successors_and_a_number_of_regions() {
    with_values(|b, _| {
        let scope = b.create(ScopeOp::build());
        let region = scope.body(b);
        let [first, second] = [(); 2].map(|()| b.append_block(region, &[]));
        let op = b.at_end_of(first, |b| b.create(SwitchOp::build(second, &[first, second], 2)));
        assert_eq!((op.fallback(b), op.targets(b)), (second, &[first, second][..]));
        assert_eq!((op.setup(b), op.cases(b)), (op.regions(b)[0], &op.regions(b)[1..3]));
        assert!(matches!(op.base().cast::<Ops>(b), Some(Ops::SwitchOp(_))));
        scope.erase(b);
    });
}

#[test]
fn definitions_name_results_and_a_default_dialect() {
    let text = r#"o.scope { scope {
        %0 = "o.source"() : () -> tensor<2xi8>
        %1:3 = "o.split"(%0) <{at = 0}> : (tensor<2xi8>) -> (i8, i8, index)
    } }"#;
    expect![[r#"
        module {
          o.scope {
            scope {
              %in = "o.source"() : () -> tensor<2xi8>
              %element, %copy, %count = "o.split"(%in) <{at = 0 : i64, step = 4 : i32}> : (tensor<2xi8>) -> (i8, i8, index)
            }
          }
        }"#]].assert_eq(&crate::round_trip(&mut context(), text, PrintOptions::default()));
}

#[test]
fn counts_and_sizes_are_verified() {
    let op = |text: &str| format!("%x = \"o.source\"() : () -> i32\n{text}");
    let sized = |sizes: &str, rows: &str| {
        let properties = format!("operandSegmentSizes = array<i32: {sizes}>, rowSizes = array<i32: {rows}>");
        op(&format!(r#""o.sized"(%x, %x, %x) <{{{properties}}}> : (i32, i32, i32) -> ()"#))
    };
    let bad = [
        sized("2, 1, 0", "0"),
        sized("3, 1, 0, -1", "0"),
        sized("1, 1, 0, 0", "0"),
        sized("3, 0, 0, 0", "0"),
        sized("0, 1, 2, 0", "0"),
        sized("0, 1, 0, 2", "1, 2"),
        op(r#""o.even"() : () -> ()"#),
        op(r#""o.even"(%x, %x) : (i32, i32) -> ()"#),
        op(r#""o.even"(%x) : (i32) -> i1"#),
        op(r#""o.split"(%x) : (i32) -> (i8, i8, index)"#),
        op(r#""o.split"(%x) <{at = 0 : i8}> : (i32) -> (i8, i8, index)"#),
        op(r#""o.split"(%x) <{at = 0}> : (i32) -> (i8, i8, i8)"#),
        op(r#""o.scope"() : () -> ()"#),
        op(r#""o.scope"() ({}) : () -> ()"#),
    ];
    expect![[r#"
        `o.sized` needs 4 sizes in `operandSegmentSizes`, but has 3
        `o.sized` has a negative size in `operandSegmentSizes`
        `o.sized` has 3 operands where `operandSegmentSizes` adds up to 2
        `o.sized` takes exactly one operand `pivot`, but has 0
        `o.sized` takes at most one operand `mask`, but has 2
        `o.sized` has 2 operands where `rowSizes` adds up to 3
        `o.even` takes at least 1 operand, but has 0
        `o.even` has 1 operand for 2 groups that must be equally long
        `o.even` has 1 result for 2 groups that must be equally long
        `o.split` lacks the attribute `at` (i64 integer)
        `o.split` needs `at` to be i64 integer, but it is 0 : i8
        `o.split` needs result `count` to be index, but it is `i8`
        `o.scope` takes 1 region, but has 0
        `o.scope` needs region `body` to be region of exactly 1 block
    "#]]
    .assert_eq(&crate::refusals(&mut context(), bad.iter().map(String::as_str)));
}
