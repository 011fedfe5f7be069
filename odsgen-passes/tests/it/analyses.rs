use expect_test::expect;
use odsgen_ir::prelude::*;
use odsgen_passes::analysis::*;

use crate::{after, named, parse};

#[test]
fn renaming_reaches_every_use() {
    let text = r#"
        module @m {
            func.func private @f()
            func.func @g() { call @f() : () -> () return }
        }
        func.func private @f()
        "x.op"() <{own = @m::@f}> {deep = [{a = @m::@f, b = @f}]} : () -> tensor<1xf32, @m::@f>"#;
    expect![[r#"
        module @n {
          func.func private @k_0()
          func.func private @k()
          func.func @g() {
            call @k() : () -> ()
            return
          }
        }
        func.func private @f()
        %0 = "x.op"() <{own = @n::@k}> {deep = [{a = @n::@k, b = @f}]} : () -> tensor<1xf32, @n::@k>
    "#]]
    .assert_eq(&after(text, |module, ctx| {
        let (inner, f) = (named(ctx, module, "builtin.module")[1], named(ctx, module, "func.func")[0]);
        let mut uses = SymbolUses::new(module, ctx);
        assert_eq!(uses.users(f).len(), 4);
        assert!(uses.rename(ctx, f, "g").unwrap_err().message().contains("which is taken"));
        uses.rename(ctx, f, "h")?;
        uses.rename(ctx, inner, "n")?;
        uses.rename(ctx, f, "k")?;
        let copy = f.clone_with(ctx, &mut Mapping::default());
        SymbolTables::default().insert(ctx, inner, copy);
        Ok(())
    }));
}

#[test]
fn callees_come_before_their_callers() {
    let (ctx, module) = parse(
        "func.func @main() { call @ping() : () -> () call @own() : () -> () return }
        func.func private @ping() { call @pong() : () -> () return }
        func.func private @pong() { call @ping() : () -> () call @leaf() : () -> () return }
        func.func private @own() { call @own() : () -> () %f = constant @leaf : () -> () return }
        func.func private @leaf()",
    );
    let graph = CallGraph::new(module, &ctx);
    let show = |&op: &Op| {
        let name = op.symbol_name(&ctx).unwrap().as_str(&ctx);
        format!("{name} {} {}", graph.is_recursive(op), graph.knows_all_calls(&ctx, op))
    };
    let groups: Vec<_> =
        graph.bottom_up().iter().map(|group| group.iter().map(show).collect::<Vec<_>>().join(", ")).collect();
    assert_eq!(
        groups,
        ["leaf false false", "ping true true, pong true true", "own true true", "main false false"]
    );
}

#[test]
fn values_live_around_loops() {
    let (ctx, module) = parse(
        r#"func.func @f(%looped: index, %once: index, %late: index, %c: i1) {
            scf.if %c { "x.use"(%once) : (index) -> () } else { "x.use"(%once) : (index) -> () }
            scf.for %i = %late to %late step %late { "x.use"(%looped, %i) : (index, index) -> () }
            cf.br ^again
        ^again:
            "x.use"(%late) : (index) -> ()
            cf.cond_br %c, ^again, ^end
        ^end:
            return
        }"#,
    );
    let (liveness, body) = (Liveness::new(module, &ctx), named(&ctx, module, "func.func")[0].region(&ctx, 0));
    let [looped, once, late, c] = body.arguments(&ctx).try_into().unwrap();
    let [entry, again, end] = body.blocks(&ctx).collect::<Vec<_>>().try_into().unwrap();
    assert_eq!(
        [liveness.live_in(entry), liveness.live_in(again), liveness.live_in(end)],
        [&[][..], &[late, c], &[]]
    );
    let uses = named(&ctx, module, "x.use");
    let live_after = |op| [looped, once, late].map(|value| liveness.is_live_after(&ctx, value, op));
    assert_eq!(live_after(uses[0]), [true, false, true]);
    assert_eq!(live_after(uses[2]), [true, false, true]);
    assert_eq!(live_after(uses[3]), [false, false, true]);
    assert!(!liveness.is_live_after(&ctx, uses[2].operand(&ctx, 1), uses[2]));
}

/// The most additions that lead to a value, which a loop makes grow without end.
struct Depth;

impl Analysis for Depth {
    type Fact = u32;

    fn unknown(&self, _: &Context, _: Value) -> u32 {
        u32::MAX
    }

    fn join(&self, _: &Context, first: &u32, second: &u32) -> u32 {
        *first.max(second)
    }

    fn transfer(&mut self, _: &mut Context, _: Op, operands: &[u32]) -> Vec<u32> {
        vec![operands.iter().max().map_or(0, |depth| depth.saturating_add(1))]
    }
}

#[test]
fn a_lattice_without_a_top_in_reach_still_ends() {
    let (mut ctx, module) = parse(
        "func.func @f(%n: index) {
            %a = arith.constant 1 : i32
            %b = arith.addi %a, %a : i32
            scf.for %i = %n to %n step %n iter_args(%x = %b) -> i32 {
                %y = arith.addi %x, %a : i32
                scf.yield %y : i32
            }
            return
        ^never:
            %c = arith.addi %a, %a : i32
            return
        }",
    );
    let solution = Depth.solve(module, &mut ctx);
    let facts: Vec<_> =
        named(&ctx, module, "arith.addi").iter().map(|op| solution.fact(op.result(&ctx, 0))).collect();
    assert_eq!(facts, [Some(&1), Some(&u32::MAX), None]);
}

#[test]
fn folding_with_operands_leaves_the_op_alone() {
    let (mut ctx, module) = parse("func.func @f(%a: i32, %b: i32) { arith.addi %a, %b : i32 return }");
    let add = named(&ctx, module, "arith.addi")[0];
    let [zero, two, four] = [0, 2, 4].map(|value| Attr::int(&ctx, Type::I32, value));
    assert_eq!(add.fold_with(&mut ctx, &[Some(two), Some(two)]).unwrap()[..], [four.into()]);
    assert_eq!(add.fold_with(&mut ctx, &[None, Some(zero)]).unwrap()[..], [add.operand(&ctx, 0).into()]);
    assert!(add.fold_with(&mut ctx, &[None, None]).is_none());
}

#[test]
fn attributes_follow_an_edited_signature() {
    let text = "func.func @f(%a: i8 {x.a}, %b: i16 {x.b}) -> (i16 {x.c}) { return %b : i16 }";
    expect![[r#"
        func.func @f(%arg0: f32, %arg1: i16 {x.b}) -> f32 {
          return %arg0 : f32
        }
    "#]]
    .assert_eq(&after(text, |module, ctx| {
        let function: DynFunctionLike = named(ctx, module, "func.func")[0].cast(ctx).unwrap();
        assert!(function.erase_arguments(ctx, |_| true).unwrap_err().message().contains("#1, which is used"));
        function.erase_arguments(ctx, |index| index == 0)?;
        let new = function.insert_argument(ctx, 0, Type::F32)?.unwrap();
        function.insert_result(ctx, 1, Type::F32)?;
        function.erase_results(ctx, |index| index == 0)?;
        named(ctx, module, "func.return")[0].set_operands(ctx, &[new]);
        Ok(())
    }));
}
