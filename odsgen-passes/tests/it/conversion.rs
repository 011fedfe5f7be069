use expect_test::expect;
use odsgen_dialects::arith::{AddIOp, ConstantOp};
use odsgen_ir::prelude::*;
use odsgen_passes::conversion::*;

use crate::after;
use crate::pairs::*;

fn types() -> TypeConverter<'static> {
    let mut types = TypeConverter::new();
    types.add(|_: NumberType, _| Some(Type::I32));
    types.add_one_to_many(|_: PairType, _, _| Some(vec![Type::I32; 2]));
    types.add_one_to_many(|ty: Type, ctx, types| {
        Some(types.convert_all(ctx, ty.as_tuple(ctx)?.iter().copied()))
    });
    types
}

fn target() -> Target<'static> {
    Target::new().legal_dialects(&["arith", "cf", "func", "scf"]).illegal_dialects(&["p"]).legal::<MinusOp>()
}

fn lower_add(op: AddOp, new: AddOp, rw: &mut ConversionRewriter) -> Option<()> {
    rw.replace_op_with_new(op, AddIOp::build(new.lhs(rw), new.rhs(rw)));
    Some(())
}

fn lower_swap(op: SwapOp, rw: &mut ConversionRewriter) -> Option<()> {
    let input = op.input(rw);
    let [first, second] = rw.values(input).try_into().ok()?;
    rw.replace_op_with_many(op, &[[second, first]]);
    Some(())
}

fn with_patterns(target: Target<'static>, types: TypeConverter<'static>) -> Conversion<'static> {
    let mut conversion = Conversion::new(target, types);
    conversion.add(lower_add);
    conversion.add_one_to_many(lower_swap);
    conversion
}

fn in_full(text: &str) -> String {
    let mut conversion = with_patterns(target(), types());
    conversion.add_rules(&[&rules::DOUBLE_BY_ADDING]);
    conversion.add_converted_rules(&[&rules::NEGATE_INTEGER]);
    conversion.convert_signatures();
    after(text, |module, ctx| conversion.apply_full(module, ctx))
}

const SUM: &str = r#"func.func @f(%a: !p.number) -> !p.number {
    %b = "p.add"(%a, %a) : (!p.number, !p.number) -> !p.number
    %c = "p.add"(%b, %a) : (!p.number, !p.number) -> !p.number
    return %c : !p.number
}"#;

#[test]
fn functions_and_calls_take_any_number_of_values_for_one() {
    expect![[r#"
        func.func private @g(i32 {x.a}, i32 {x.a}, i1 {x.b}) -> (i32 {x.c}, i32 {x.c})
        func.func @f(%arg0: i32, %arg1: i32, %arg2: i1) -> (i32, i32) {
          %0:2 = call @g(%arg0, %arg1, %arg2) {arg_attrs = [{}, {}, {x.d}]} : (i32, i32, i1) -> (i32, i32)
          %f = constant @g : (i32, i32, i1) -> (i32, i32)
          %1:2 = call_indirect %f(%0#0, %0#1, %arg2) : (i32, i32, i1) -> (i32, i32)
          return %1#1, %1#0 : i32, i32
        }
    "#]]
    .assert_eq(&in_full(
        r#"func.func private @g(tuple<>, !p.pair {x.a}, i1 {x.b}) -> (!p.pair {x.c})
        func.func @f(%none: tuple<>, %p: !p.pair, %c: i1) -> !p.pair {
            %q = call @g(%none, %p, %c) {arg_attrs = [{}, {}, {x.d}]} : (tuple<>, !p.pair, i1) -> !p.pair
            %g = constant @g : (tuple<>, !p.pair, i1) -> !p.pair
            %r = call_indirect %g(%none, %q, %c) : (tuple<>, !p.pair, i1) -> !p.pair
            %s = "p.swap"(%r) : (!p.pair) -> !p.pair
            return %s : !p.pair
        }"#,
    ));
}

#[test]
fn branches_and_loops_pass_converted_values() {
    expect![[r#"
        func.func @f(%arg0: i32, %arg1: i32, %arg2: index, %arg3: i1, %arg4: i32) -> (i32, i32) {
          cf.cond_br %arg3, ^bb2(%arg0, %arg1 : i32, i32), ^bb1(%arg0, %arg1 : i32, i32)
        ^bb1(%0: i32, %1: i32):  // 3 preds: ^bb0, ^bb2, ^bb2
          %2:2 = scf.while (%arg5 = %0, %arg6 = %1) : (i32, i32) -> (i32, i32) {
            scf.condition(%arg3) %arg5, %arg6 : i32, i32
          } do {
          ^bb0(%arg5: i32, %arg6: i32):
            scf.yield %0, %1 : i32, i32
          }
          return %2#0, %2#1 : i32, i32
        ^bb2(%3: i32, %4: i32):  // 2 preds: ^bb0, ^bb2
          cf.switch %arg4 : i32, [
            default: ^bb1(%3, %4 : i32, i32),
            1: ^bb2(%arg0, %arg1 : i32, i32),
            2: ^bb1(%arg0, %arg1 : i32, i32)
          ]
        }
    "#]].assert_eq(&in_full(
        r#"func.func @f(%p: !p.pair, %n: index, %c: i1, %k: i32) -> !p.pair {
            cf.cond_br %c, ^first(%p : !p.pair), ^last(%p : !p.pair)
        ^last(%a: !p.pair):
            %w = scf.while (%x = %a) : (!p.pair) -> !p.pair {
                scf.condition(%c) %x : !p.pair
            } do {
            ^bb0(%y: !p.pair):
                scf.yield %a : !p.pair
            }
            return %w : !p.pair
        ^first(%b: !p.pair):
            cf.switch %k : i32, [default: ^last(%b : !p.pair), 1: ^first(%p : !p.pair), 2: ^last(%p : !p.pair)]
        }"#,
    ));
    expect![[r#"
        func.func @f(%arg0: i32, %arg1: i32, %arg2: index) -> (index, i32, i32) {
          %0:3 = scf.for %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg2, %arg5 = %arg0, %arg6 = %arg1) -> (index, i32, i32) {
            scf.yield %arg3, %arg6, %arg5 : index, i32, i32
          }
          return %0#0, %0#1, %0#2 : index, i32, i32
        }
    "#]].assert_eq(&in_full(
        r#"func.func @f(%p: !p.pair, %n: index) -> (index, !p.pair) {
            %l:2 = scf.for %i = %n to %n step %n iter_args(%j = %n, %x = %p) -> (index, !p.pair) {
                %y = "p.swap"(%x) : (!p.pair) -> !p.pair
                scf.yield %i, %y : index, !p.pair
            }
            return %l#0, %l#1 : index, !p.pair
        }"#,
    ));
}

#[test]
fn an_op_is_converted_in_place_if_it_has_room() {
    let convert = |text: &str| {
        let mut conversion = Conversion::new(
            Target::new().others_legal_if(|op, ctx, types| types.is_legal_op(ctx, op)),
            types(),
        );
        conversion.add(|_: Op, _, _| None).named("single");
        conversion.add_one_to_many(|op: Op, rw| rw.convert_in_place(op)).named("in place");
        after(text, |module, ctx| conversion.apply_full(module, ctx))
    };
    let source = r#"%p = "x.make"() ({ ^body(%q: !p.pair): "x.end"(%q) : (!p.pair) -> () }) : () -> !p.pair"#;
    expect![[r#"
        %0:2 = "x.make"() ({
        ^bb0(%arg0: i32, %arg1: i32):
          "x.end"(%arg0, %arg1) : (i32, i32) -> ()
        }) : () -> (i32, i32)
    "#]]
    .assert_eq(&convert(source));
    expect![[r#"
        <string>:1:89: error: `p.swap` is not legal, and could not be converted
        note: the pattern `single` did not apply: operand #0 becomes 2 values, not one
        note: the pattern `in place` did not apply: its definition has no room for the values that its types become
    "#]].assert_eq(&convert(&format!(r#"{source} "p.swap"(%p) : (!p.pair) -> !p.pair"#)));
}

#[test]
fn rules_take_part() {
    expect![[r#"
        func.func @f(%arg0: i32) -> i32 {
          %0 = arith.addi %arg0, %arg0 : i32
          %1 = "p.minus"(%0) : (i32) -> i32
          return %1 : i32
        }
    "#]]
    .assert_eq(&in_full(
        r#"func.func @f(%a: !p.number) -> !p.number {
            %b = "p.double"(%a) : (!p.number) -> !p.number
            %c = "p.negate"(%b) : (!p.number) -> !p.number
            return %c : !p.number
        }"#,
    ));
}

#[test]
fn borders_get_casts_or_materialisations() {
    expect![[r#"
        func.func @f(%arg0: !p.number) -> !p.number {
          %0 = builtin.unrealized_conversion_cast %arg0 : !p.number to i32
          %1 = arith.addi %0, %0 : i32
          %2 = arith.addi %1, %0 : i32
          %3 = builtin.unrealized_conversion_cast %2 : i32 to !p.number
          return %3 : !p.number
        }
    "#]]
    .assert_eq(&after(SUM, |module, ctx| with_patterns(target(), types()).apply_partial(module, ctx)));
    expect![[r#"
        <string>:1:14: error: `(!p.number)` must become `(i32)` here, but there is no materialisation for that
        <string>:3:10: note: `arith.addi` needs it
    "#]]
    .assert_eq(&after(SUM, |module, ctx| with_patterns(target(), types()).apply_full(module, ctx)));
    let mut types = types();
    types.add_materialization(|b, inputs, types| {
        let state = OpState {
            operands: inputs.into(),
            result_types: types.into(),
            ..OpState::named(b, "x.bridge", b.loc())
        };
        Some(b.insert(state).results(b).to_vec())
    });
    expect![[r#"
        func.func @f(%arg0: !p.number) -> !p.number {
          %0 = "x.bridge"(%arg0) : (!p.number) -> i32
          %1 = arith.addi %0, %0 : i32
          %2 = arith.addi %1, %0 : i32
          %3 = "x.bridge"(%2) : (i32) -> !p.number
          return %3 : !p.number
        }
    "#]]
    .assert_eq(&after(SUM, |module, ctx| with_patterns(target(), types).apply_full(module, ctx)));
}

#[test]
fn a_condition_keeps_its_type() {
    let mut types = TypeConverter::new();
    types.add(|ty: Type, ctx| (ty == Type::I1).then(|| Type::int(ctx, 8)));
    let mut conversion = Conversion::new(target(), types);
    conversion.convert_signatures();
    let text = "func.func @f(%c: i1) -> i1 {
        cf.cond_br %c, ^end(%c : i1), ^end(%c : i1)
    ^end(%d: i1):
        return %d : i1
    }";
    expect![[r#"
        func.func @f(%arg0: i8) -> i8 {
          %0 = builtin.unrealized_conversion_cast %arg0 : i8 to i1
          cf.cond_br %0, ^bb1(%arg0 : i8), ^bb1(%arg0 : i8)
        ^bb1(%1: i8):  // 2 preds: ^bb0, ^bb0
          return %1 : i8
        }
    "#]]
    .assert_eq(&after(text, |module, ctx| conversion.apply_partial(module, ctx)));
}

#[test]
fn failure_names_the_op_and_what_was_tried() {
    let mut conversion = Conversion::new(target(), types());
    conversion.add_rules(&[&rules::DOUBLE_BY_ADDING]);
    let refuse = |_: AddOp, _, rw: &mut ConversionRewriter| {
        rw.create(ConstantOp::build(Attr::bool(true)));
        rw.refuse("it is too hard")
    };
    conversion.add(refuse).named("first");
    let again = |op: AddOp, _, rw: &mut ConversionRewriter| {
        rw.replace_op_with_new(op, AddOp::build(op.rhs(rw), op.lhs(rw)));
        Some(())
    };
    conversion.add(again).named("again");
    let text = r#"func.func @f(%a: !p.number) { "p.double"(%a) : (!p.number) -> !p.number return }"#;
    expect![[r#"
        <string>:1:31: error: `p.add` is not legal, and could not be converted
        note: the pattern `first` did not apply: it is too hard
        note: the pattern `again` did not apply: the op came of it, and it is not `recursive`
        note: it came of `p.add`, by the pattern `again`
        note: it came of `p.double`, by the pattern `DoubleByAdding`
    "#]]
    .assert_eq(&after(text, |module, ctx| conversion.apply_partial(module, ctx)));
    conversion.add(again).named("endless").recursive();
    expect![[r#"
        <string>:1:31: error: converting `p.add` has not ended after 1000 steps
        note: the last was the pattern `endless`
    "#]]
    .assert_eq(&after(text, |module, ctx| conversion.apply_partial(module, ctx)));
    expect![[r#"
        <string>:1:1: error: `x.unknown` is not legal, and could not be converted
        note: there is no pattern for it
    "#]]
    .assert_eq(&in_full(r#""x.unknown"() : () -> ()"#));
}

#[test]
fn a_pattern_that_edits_and_then_refuses_is_an_error() {
    let text =
        r#"func.func @f(%a: !p.number) { "p.add"(%a, %a) : (!p.number, !p.number) -> !p.number return }"#;
    for replaces in [true, false] {
        let mut conversion = Conversion::new(target(), types());
        let fickle = move |op: AddOp, new: AddOp, rw: &mut ConversionRewriter| {
            match replaces {
                true => lower_add(op, new, rw)?,
                false => op.set_attr(rw, "seen", Attr::UNIT),
            }
            None
        };
        conversion.add(fickle).named("fickle");
        expect![[r#"
            <string>:1:31: error: the pattern `fickle` changed the IR at `p.add`, and then gave `None`
            note: make every check before the first change, or give `Some(())`
        "#]]
        .assert_eq(&after(text, |module, ctx| conversion.apply_partial(module, ctx)));
    }
}

#[test]
fn what_is_recursively_legal_stays() {
    let mut conversion = with_patterns(target().recursively_legal_if(|_: DynFunctionLike, _| true), types());
    conversion.convert_signatures();
    assert_eq!(after(SUM, |module, ctx| conversion.apply_full(module, ctx)), after(SUM, |_, _| Ok(())));
}

#[test]
fn types_that_never_settle_are_an_error() {
    let mut types = TypeConverter::new();
    types.add_one_to_many(|ty: NumberType, _, _| Some(vec![*ty; 2]));
    let mut conversion = Conversion::new(Target::new(), types);
    conversion.convert_signatures();
    expect![[r#"
        <string>:1:1: error: `func.func` has been given types that the type converter would convert again
    "#]]
    .assert_eq(&after(SUM, |module, ctx| conversion.apply_partial(module, ctx)));
}

#[test]
fn casts_that_come_back_are_reconciled() {
    let text = "func.func @f(%a: i1) -> (i1, i8, i8) {
        %b = builtin.unrealized_conversion_cast %a : i1 to i8
        %c:2 = builtin.unrealized_conversion_cast %b : i8 to i16, i16
        %d = builtin.unrealized_conversion_cast %c#0, %c#1 : i16, i16 to i1
        %e = builtin.unrealized_conversion_cast %c#0, %c#1 : i16, i16 to i8
        %f = builtin.unrealized_conversion_cast %c#1, %c#0 : i16, i16 to i8
        return %d, %e, %f : i1, i8, i8
    }";
    expect![[r#"
        func.func @f(%arg0: i1) -> (i1, i8, i8) {
          %0 = builtin.unrealized_conversion_cast %arg0 : i1 to i8
          %1:2 = builtin.unrealized_conversion_cast %0 : i8 to i16, i16
          %2 = builtin.unrealized_conversion_cast %1#1, %1#0 : i16, i16 to i8
          return %arg0, %0, %2 : i1, i8, i8
        }
    "#]]
    .assert_eq(&after(text, |module, ctx| {
        reconcile_unrealized_casts(module, ctx);
        Ok(())
    }));
}
