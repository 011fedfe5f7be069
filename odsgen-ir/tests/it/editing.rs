//! Changing the IR.

use expect_test::expect;
use odsgen_ir::prelude::*;

use crate::toy::context;

fn source(b: &mut Builder) -> Op {
    b.insert(OpState { result_types: [Type::I1][..].into(), ..OpState::named(b, "toy.op", Loc::UNKNOWN) })
}

fn parsed<const N: usize>(ctx: &mut Context, text: &str) -> [Op; N] {
    odsgen_ir::parse(ctx, text).unwrap().walk(ctx).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn order_holds_wherever_ops_are_inserted() {
    let (mut ctx, mut rng) = (context(), fastrand::Rng::with_seed(2));
    for pattern in 0..4 {
        let block = Block::new(&mut ctx, &[], Loc::UNKNOWN);
        let mut ops = vec![source(&mut Builder::at_end(&mut ctx, block))];
        for _ in 0..3000 {
            let index = [0, ops.len() - 1, ops.len() / 2, rng.usize(..ops.len())][pattern];
            ops.insert(index, source(&mut Builder::before(&mut ctx, ops[index])));
        }
        assert!(
            block.ops(&ctx).eq(ops.iter().copied()) && block.ops(&ctx).rev().eq(ops.iter().rev().copied())
        );
        assert!(ops.windows(2).all(|pair| pair[0].is_before(&ctx, pair[1])));
    }
}

#[test]
fn use_lists_follow_every_edit() {
    let (mut ctx, mut rng) = (context(), fastrand::Rng::with_seed(3));
    let ops: Vec<_> = (0..6).map(|_| source(&mut Builder::new(&mut ctx))).collect();
    let values: Vec<_> = ops.iter().map(|op| op.result(&ctx, 0)).collect();
    let mut model = vec![Vec::new(); ops.len()];
    for _ in 0..2000 {
        let (at, one, other) = (rng.usize(..6), values[rng.usize(..6)], values[rng.usize(..6)]);
        let start = rng.usize(..=model[at].len());
        if rng.u8(..8) == 0 {
            one.replace_all_uses_with(&mut ctx, other);
            model.iter_mut().flatten().filter(|value| **value == one).for_each(|value| *value = other);
        } else {
            let (range, new) =
                (start..rng.usize(start..=model[at].len()), &[one, other, one][..rng.usize(..4)]);
            ops[at].splice_operands(&mut ctx, range.clone(), new);
            model[at].splice(range, new.iter().copied());
        }
        assert!(ops.iter().zip(&model).all(|(op, operands)| op.operands(&ctx) == operands));
        for value in &values {
            assert!(value.uses(&ctx).all(|it| it.get(&ctx) == *value));
            assert_eq!(value.uses(&ctx).count(), model.iter().flatten().filter(|it| *it == value).count());
        }
    }
}

#[test]
fn copies_refer_to_copies() {
    let mut ctx = context();
    let text = r#"
        %a:2 = "x.source"() : () -> (i1, i1)
        "x.loop"() ({
        ^entry(%x: i1):
          "x.go"(%a#0, %x)[^next] : (i1, i1) -> ()
        ^next:
          "x.go"()[^next] : () -> ()
        }) : () -> ()"#;
    let [module, values, holder, _, _] = parsed(&mut ctx, text);
    let mut mapping = Mapping::default();
    mapping.map(values.result(&ctx, 0), values.result(&ctx, 1));
    for _ in 0..2 {
        Builder::after(&mut ctx, holder).insert_clone(holder, &mut mapping);
    }
    holder.erase(&mut ctx);
    assert!(values.result(&ctx, 0).is_unused(&ctx));
    expect![[r#"
        module {
          %0:2 = "x.source"() : () -> (i1, i1)
          "x.loop"() ({
          ^bb0(%arg0: i1):
            "x.go"(%0#1, %arg0)[^bb1] : (i1, i1) -> ()
          ^bb1:  // 2 preds: ^bb0, ^bb1
            "x.go"()[^bb1] : () -> ()
          }) : () -> ()
          "x.loop"() ({
          ^bb0(%arg0: i1):
            "x.go"(%0#1, %arg0)[^bb1] : (i1, i1) -> ()
          ^bb1:  // 2 preds: ^bb0, ^bb1
            "x.go"()[^bb1] : () -> ()
          }) : () -> ()
        }"#]]
    .assert_eq(&module.display(&ctx).to_string());
}

#[test]
fn blocks_split_and_gain_arguments() {
    let mut ctx = context();
    let text =
        r#""toy.op"() ({ ^a(%x: i1, %y: i2): "x.a"() : () -> () "toy.end"(%y) : (i2) -> () }) : () -> ()"#;
    let [module, holder, first, end] = parsed(&mut ctx, text);
    assert_eq!(module.post_order(&ctx), [first, end, holder, module]);
    let head = first.parent_block(&ctx).unwrap();
    let tail = head.split_before(&mut ctx, end);
    head.erase_argument(&mut ctx, 0);
    let (old, new) = (head.argument(&ctx, 0), tail.add_argument(&mut ctx, Type::I8, Loc::UNKNOWN));
    assert_eq!(old.def(&ctx), ValueDef::Argument(head, 0));
    old.replace_all_uses_with(&mut ctx, new);
    first.set_successors(&mut ctx, &[tail]);
    expect![[r#"
        "toy.op"() ({
        ^bb0(%arg0: i2):
          "x.a"()[^bb1] : () -> ()
        ^bb1(%0: i8):  // pred: ^bb0
          "toy.end"(%0) : (i8) -> ()
        }) : () -> ()"#]]
    .assert_eq(&holder.display(&ctx).to_string());
}

#[test]
fn attributes_are_reached_by_name_wherever_they_are() {
    let mut ctx = context();
    let [module, sized, unknown] =
        parsed(&mut ctx, r#""toy.sized"() {old} : () -> () "x.a"() <{size}> {old} : () -> ()"#);
    for op in [sized, unknown] {
        op.set_attr(&mut ctx, "size", Attr::TRUE);
        op.set_attr(&mut ctx, "new", Attr::FALSE);
        assert_eq!(op.remove_attr(&mut ctx, "old"), Some(Attr::UNIT));
        assert_eq!([op.attr(&ctx, "size"), op.attr(&ctx, "old")], [Some(Attr::TRUE), None]);
    }
    expect![[r#"
        module {
          "toy.sized"() <{size = true}> {new = false} : () -> ()
          "x.a"() <{size = true}> {new = false} : () -> ()
        }"#]]
    .assert_eq(&module.display(&ctx).to_string());
}

#[test]
#[should_panic = "was erased"]
fn a_stale_handle_panics() {
    let mut ctx = context();
    let op = source(&mut Builder::new(&mut ctx));
    let result = op.result(&ctx, 0);
    op.erase(&mut ctx);
    source(&mut Builder::new(&mut ctx));
    result.ty(&ctx);
}

#[test]
#[should_panic = "`x.a` cannot be erased while it is used"]
fn a_used_op_cannot_be_erased() {
    let mut ctx = context();
    let [_, used, _] = parsed(&mut ctx, r#"%0 = "x.a"() : () -> i1 "x.b"(%0) : (i1) -> ()"#);
    used.erase(&mut ctx);
}

#[test]
fn a_slice_of_operands_is_found_by_its_place_and_not_its_values() {
    let ctx = &mut crate::toy::context();
    let text = r#"%x = "toy.op"() : () -> i1
        "toy.op"(%x, %x, %x) : (i1, i1, i1) -> ()"#;
    let op = odsgen_ir::parse(ctx, text).unwrap().walk(ctx).last().unwrap();
    let operands = op.operands(ctx);
    for run in [0..3, 1..2, 2..3, 1..1, 3..3] {
        assert_eq!(op.operand_positions(ctx, &operands[run.clone()]), Some(run));
    }
    assert_eq!(op.operand_positions(ctx, &[operands[0]]), None);
}

#[test]
#[cfg(debug_assertions)]
fn a_handle_of_another_context_panics() {
    let uses: [fn(&odsgen_ir::Context, odsgen_ir::Op, odsgen_ir::Value, odsgen_ir::Type); 3] = [
        |ctx, op, _, _| _ = op.name(ctx),
        |ctx, _, value, _| _ = value.ty(ctx),
        |ctx, _, _, ty| _ = ty.rank(ctx),
    ];
    for misuse in uses {
        let panic = std::panic::catch_unwind(|| {
            let (mut one, mut other) = Default::default();
            let text = "%0 = unrealized_conversion_cast to tensor<2xi8>";
            odsgen_ir::parse(&mut other, text).unwrap();
            let op = odsgen_ir::parse(&mut one, text).unwrap().walk(&one).last().unwrap();
            misuse(&other, op, op.result(&one, 0), op.result(&one, 0).ty(&one));
        });
        let message = panic.unwrap_err().downcast::<String>().unwrap();
        assert!(message.ends_with("belongs to another `Context`"), "{message}");
    }
}
