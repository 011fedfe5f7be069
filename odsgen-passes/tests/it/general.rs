use expect_test::expect;
use odsgen_dialects::{arith, scf};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;
use odsgen_passes::general::*;

use crate::{after, named, parse};

fn run(name: &str, text: &str) -> String {
    after(text, PASSES.iter().find(|pass| pass.name == name).unwrap().run)
}

/// Inlines without simplifying.
fn inline(module: Op, ctx: &mut Context) -> Result<()> {
    Inlining::default().run(module, ctx, |_, _| Ok(()))
}

/// The callee of each call that inlining leaves.
fn calls_left(text: &str) -> String {
    let left = after(text, inline);
    let calls = left.lines().filter(|line| line.contains("call"));
    calls.filter_map(|line| line.split_once('@')?.1.split(['(', '}']).next()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_body_of_several_blocks_splits_its_caller() {
    let text = "func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
        cf.cond_br %c, ^yes, ^no
    ^yes:
        return %a : i32
    ^no:
        return %b : i32
    }
    func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
        %x = call @pick(%c, %a, %b) : (i1, i32, i32) -> i32
        %y = call @pick(%c, %x, %a) : (i1, i32, i32) -> i32
        %z = scf.if %c -> i32 {
            %stays = func.call @pick(%c, %y, %a) : (i1, i32, i32) -> i32
            scf.yield %stays : i32
        } else {
            scf.yield %a : i32
        }
        return %z : i32
    }";
    expect![[r#"
        func.func private @pick(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
          cf.cond_br %arg0, ^bb1, ^bb2
        ^bb1:  // pred: ^bb0
          return %arg1 : i32
        ^bb2:  // pred: ^bb0
          return %arg2 : i32
        }
        func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
          cf.cond_br %arg0, ^bb1, ^bb2
        ^bb1:  // pred: ^bb0
          cf.br ^bb3(%arg1 : i32)
        ^bb2:  // pred: ^bb0
          cf.br ^bb3(%arg2 : i32)
        ^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
          cf.cond_br %arg0, ^bb4, ^bb5
        ^bb4:  // pred: ^bb3
          cf.br ^bb6(%0 : i32)
        ^bb5:  // pred: ^bb3
          cf.br ^bb6(%arg1 : i32)
        ^bb6(%1: i32):  // 2 preds: ^bb4, ^bb5
          %2 = scf.if %arg0 -> (i32) {
            %3 = func.call @pick(%arg0, %1, %arg1) : (i1, i32, i32) -> i32
            scf.yield %3 : i32
          } else {
            scf.yield %arg1 : i32
          }
          return %2 : i32
        }
    "#]]
    .assert_eq(&after(text, inline));
}

#[test]
fn what_cannot_be_inlined_stays() {
    let callees = r#"
        func.func private @external()
        func.func private @marked() attributes {no_inline} { return }
        func.func private @unknown() { "x.op"() : () -> () return }
        func.func private @vetoed(%p: !p.pair) { "p.swap"(%p) : (!p.pair) -> !p.pair return }
        func.func private @ping() { call @pong() : () -> () return }
        func.func private @pong() { call @ping() : () -> () return }
        func.func @f(%p: !p.pair) {
            call @external() : () -> ()
            call @marked() : () -> ()
            call @unknown() : () -> ()
            call @vetoed(%p) : (!p.pair) -> ()
            call @ping() : () -> ()
            return
        }"#;
    assert_eq!(calls_left(callees), "pong ping external marked unknown vetoed ping");
    let in_loops = "
        func.func @stack() { %m = memref.alloca() : memref<f32> return }
        func.func @fixed(%m: memref<9xf32>, %i: index) { affine.load %m[symbol(%i)] : memref<9xf32> return }
        func.func @varies(%m: memref<9xf32>, %i: index) { affine.load %m[symbol(%i)] : memref<9xf32> return }
        func.func @f(%m: memref<9xf32>, %n: index) {
            call @stack() : () -> ()
            scf.for %i = %n to %n step %n {
                func.call @stack() : () -> ()
                func.call @fixed(%m, %n) : (memref<9xf32>, index) -> ()
                func.call @varies(%m, %i) : (memref<9xf32>, index) -> ()
            }
            return
        }";
    assert_eq!(calls_left(in_loops), "stack varies");
}

#[test]
fn a_body_with_references_stays_in_its_table() {
    let text = r#"
        module @m {
            func.func private @external()
            func.func @plain() { return }
            func.func @refers() { call @external() : () -> () return }
        }
        func.func @f() {
            "p.call"() {callee = @m::@plain} : () -> ()
            "p.call"() {callee = @m::@refers} : () -> ()
            return
        }"#;
    assert_eq!(calls_left(text), "external m::@refers");
}

#[test]
fn options_choose_what_is_inlined_and_how_it_is_simplified() {
    let text = "func.func private @one() -> i32 { %c = arith.constant 1 : i32 return %c : i32 }
    func.func @f() -> i32 {
        %a = call @one() : () -> i32
        %f = constant @one : () -> i32
        %b = call_indirect %f() : () -> i32
        %c = arith.addi %a, %b : i32
        return %c : i32
    }";
    let ops = |pass: Inline| {
        let (mut ctx, module) = parse(text);
        pass.run(module, &mut ctx)?;
        Ok::<_, Diagnostic>(
            ["func.call", "func.call_indirect", "arith.addi"].map(|it| named(&ctx, module, it).len()),
        )
    };
    let plain = || Inline { default_pipeline: String::new(), ..Inline::default() };
    assert_eq!(ops(Inline::default()), Ok([0, 0, 0]));
    assert_eq!(ops(plain()), Ok([0, 1, 1]));
    assert_eq!(ops(Inline { inlining_threshold: Some(10), ..plain() }), Ok([1, 1, 1]));
    assert_eq!(
        ops(Inline { op_pipelines: vec!["func.func(canonicalize)".into()], ..plain() }),
        Ok([0, 0, 0])
    );
    let error = ops(Inline { default_pipeline: "csee".into(), ..plain() }).unwrap_err();
    assert_eq!(error.message(), "there is no pass `csee`");
}

#[test]
fn a_dialect_converts_between_a_call_and_its_callee() {
    let text = r#"func.func private @same(%a: i32) -> i32 { return %a : i32 }
    func.func @f(%a: i8) -> (i16, f32) {
        %b = "p.call"(%a) {callee = @same} : (i8) -> i16
        %c = "p.call"(%a) {callee = @same} : (i8) -> f32
        return %b, %c : i16, f32
    }"#;
    expect![[r#"
        func.func private @same(%arg0: i32) -> i32 {
          return %arg0 : i32
        }
        func.func @f(%arg0: i8) -> (i16, f32) {
          %0 = builtin.unrealized_conversion_cast %arg0 : i8 to i32
          %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
          %2 = "p.call"(%arg0) <{callee = @same}> : (i8) -> f32
          return %1, %2 : i16, f32
        }
    "#]]
    .assert_eq(&after(text, inline));
}

#[test]
fn inlined_ops_know_their_calls() {
    let (mut ctx, module) = parse(
        r#"func.func private @c(%x: i1) { cf.assert %x, "" loc("op") return }
        func.func private @b(%x: i1) { call @c(%x) : (i1) -> () loc("inner") return }
        func.func @a(%x: i1) { call @b(%x) : (i1) -> () loc("outer") return }"#,
    );
    inline(module, &mut ctx).unwrap();
    let loc = named(&ctx, module, "cf.assert")[0].loc(&ctx).to_attr(&ctx);
    assert_eq!(loc.display(&ctx).to_string(), r#"loc(callsite("op" at callsite("inner" at "outer")))"#);
}

/// Functions that each use the next as `body` says, with `NEXT` for its name.
fn chain(length: usize, body: &str) -> String {
    let function = |at: usize| {
        let (visibility, body) =
            (if at == 0 { "" } else { "private" }, body.replace("NEXT", &format!("@f{}", at + 1)));
        format!("func.func {visibility} @f{at}(%c: i1) {{ {body} return }}\n")
    };
    (0..length).map(function).collect::<String>() + &format!("func.func private @f{length}(i1)")
}

#[test]
fn long_chains_stay_readable_and_small() {
    let inlined = |text: String, settings: Inlining| {
        let (mut ctx, module) = parse(&text);
        settings.run(module, &mut ctx, |_, _| Ok(())).unwrap();
        let mut printed = Vec::new();
        module.print_to(&ctx, PrintOptions { locations: true, ..Default::default() }, &mut printed).unwrap();
        let (ctx, module) = parse(str::from_utf8(&printed).unwrap());
        (named(&ctx, module, "func.func").len(), module.walk(&ctx).count())
    };
    let call = "func.call NEXT(%c) : (i1) -> ()";
    assert_eq!(inlined(chain(3000, &format!("cf.assert %c, \"\" {call}")), Inlining::default()), (2, 3005));
    assert!(inlined(chain(300, &format!("scf.if %c {{ {call} }}")), Inlining::default()).0 < 10);
    let settings = Inlining { max_copied_ops: 20, ..Inlining::default() };
    assert!(inlined(chain(60, &format!("{call} {call}")), settings).1 < 1000);
}

#[test]
fn only_needed_symbols_stay() {
    let text = r#"
        func.func private @ping() { call @pong() : () -> () return }
        func.func private @pong() { call @ping() : () -> () return }
        func.func private @in_attribute()
        func.func private @in_type()
        memref.global "private" @unused : memref<f32>
        module @m attributes {sym_visibility = "private"} {
            func.func nested @used()
            func.func nested @unused()
        }
        func.func @f(%t: tensor<1xf32, @in_type>) attributes {x.a = [{b = @in_attribute}], x.c = @m::@used} { return }"#;
    expect![[r#"
        func.func private @in_attribute()
        func.func private @in_type()
        module @m attributes {sym_visibility = "private"} {
          func.func nested @used()
        }
        func.func @f(%arg0: tensor<1xf32, @in_type>) attributes {x.a = [{b = @in_attribute}], x.c = @m::@used} {
          return
        }
    "#]].assert_eq(&run("symbol-dce", text));
}

#[test]
fn constants_flow_through_branches_regions_and_calls() {
    let text = "func.func private @next(%a: i32) -> i32 {
        %one = arith.constant 1 : i32
        %b = arith.addi %a, %one : i32
        return %b : i32
    }
    func.func @f(%x: i32, %n: index) -> (i32, i32, i32) {
        %one = arith.constant 1 : i32
        cf.br ^loop(%one : i32)
    ^loop(%a: i32):
        %same = arith.cmpi eq, %a, %one : i32
        cf.cond_br %same, ^end, ^loop(%x : i32)
    ^end:
        %two = call @next(%a) : (i32) -> i32
        %chosen = scf.if %same -> i32 { scf.yield %two : i32 } else { scf.yield %x : i32 }
        %r:2 = scf.for %i = %n to %n step %n iter_args(%fixed = %one, %grows = %one) -> (i32, i32) {
            %square = arith.muli %fixed, %fixed : i32
            %sum = arith.addi %grows, %fixed : i32
            scf.yield %square, %sum : i32, i32
        }
        return %chosen, %r#0, %r#1 : i32, i32, i32
    }";
    expect![[r#"
        func.func private @next(%arg0: i32) -> i32 {
          %c2_i32 = arith.constant 2 : i32
          return %c2_i32 : i32
        }
        func.func @f(%arg0: i32, %arg1: index) -> (i32, i32, i32) {
          %c2_i32 = arith.constant 2 : i32
          %true = arith.constant true
          %c1_i32 = arith.constant 1 : i32
          cf.br ^bb1(%c1_i32 : i32)
        ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
          cf.cond_br %true, ^bb2, ^bb1(%arg0 : i32)
        ^bb2:  // pred: ^bb1
          %1 = call @next(%c1_i32) : (i32) -> i32
          %2:2 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %c1_i32, %arg4 = %c1_i32) -> (i32, i32) {
            %3 = arith.addi %arg4, %c1_i32 : i32
            scf.yield %c1_i32, %3 : i32, i32
          }
          return %c2_i32, %c1_i32, %2#1 : i32, i32, i32
        }
    "#]].assert_eq(&run("sccp", text));
}

#[test]
fn a_function_that_escapes_may_get_any_argument() {
    let text = "func.func private @same(%a: i32) -> i32 { return %a : i32 }
    func.func @f() -> (i32, (i32) -> i32) {
        %one = arith.constant 1 : i32
        %r = call @same(%one) : (i32) -> i32
        %f = constant @same : (i32) -> i32
        return %r, %f : i32, (i32) -> i32
    }";
    assert!(run("sccp", text).contains("return %arg0 : i32"));
}

#[test]
fn invariant_ops_leave_as_many_loops_as_they_can() {
    let text = "func.func @f(%n: index, %m: memref<?xindex>, %c: i1) {
        scf.for %i = %n to %n step %n {
            scf.for %j = %n to %n step %n {
                %both = arith.addi %n, %n : index
                %inner = arith.muli %both, %i : index
                %may_trap = arith.divui %n, %n : index
                %reads = memref.load %m[%n] : memref<?xindex>
                %whole = scf.if %c -> index { scf.yield %inner : index } else { scf.yield %n : index }
                %captures = scf.if %c -> index { scf.yield %j : index } else { scf.yield %n : index }
                scf.if %c {
                    %guarded = arith.subi %n, %both : index
                    memref.store %guarded, %m[%whole] : memref<?xindex>
                }
            }
        }
        return
    }";
    expect![[r#"
        func.func @f(%arg0: index, %arg1: memref<?xindex>, %arg2: i1) {
          %0 = arith.addi %arg0, %arg0 : index
          scf.for %arg3 = %arg0 to %arg0 step %arg0 {
            %1 = arith.muli %0, %arg3 : index
            %2 = scf.if %arg2 -> (index) {
              scf.yield %1 : index
            } else {
              scf.yield %arg0 : index
            }
            scf.for %arg4 = %arg0 to %arg0 step %arg0 {
              %3 = arith.divui %arg0, %arg0 : index
              %4 = memref.load %arg1[%arg0] : memref<?xindex>
              %5 = scf.if %arg2 -> (index) {
                scf.yield %arg4 : index
              } else {
                scf.yield %arg0 : index
              }
              scf.if %arg2 {
                %6 = arith.subi %arg0, %0 : index
                memref.store %6, %arg1[%2] : memref<?xindex>
              }
            }
          }
          return
        }
    "#]]
    .assert_eq(&run("loop-invariant-code-motion", text));
}

/// The ops that loop motion leaves in the first op with this name.
fn left_in(name: &str, text: &str) -> Vec<String> {
    let (mut ctx, module) = parse(text);
    hoist_loop_invariants(module, &mut ctx);
    named(&ctx, module, name)[0].region(&ctx, 0).ops(&ctx).map(|op| op.name(&ctx).to_owned()).collect()
}

#[test]
fn a_division_that_may_trap_stays_in_its_loop() {
    for name in ["divsi", "ceildivsi", "floordivsi", "remsi", "divui", "ceildivui", "remui"] {
        for (divisor, stays) in [("%b", true), ("%minus_one", name.ends_with("si")), ("%two", false)] {
            let text = format!(
                "func.func @f(%n: index, %a: i32, %b: i32) {{
                    %minus_one = arith.constant -1 : i32
                    %two = arith.constant 2 : i32
                    scf.for %i = %n to %n step %n {{ %q = arith.{name} %a, {divisor} : i32 }}
                    return
                }}"
            );
            assert_eq!(left_in("scf.for", &text).len() > 1, stays, "{name} by {divisor}");
        }
    }
}

#[test]
fn index_arithmetic_that_may_trap_stays_and_still_makes_symbols() {
    let text = "func.func @f(%n: index, %m: index) {
        scf.for %i = %n to %n step %n {
            %0 = affine.apply affine_map<()[a, b] -> (a floordiv b + 1)>()[%n, %m]
            %1 = affine.apply affine_map<()[a, b] -> ((a * b) mod 3)>()[%n, %m]
            %2 = affine.min affine_map<()[a, b] -> (a, a mod b)>()[%n, %m]
            %3:2 = affine.delinearize_index %n into (4, %m) : index, index
            %4:2 = affine.delinearize_index %n into (%m, 4) : index, index
            %5 = arith.remsi %n, %m : index
            affine.for %j = %2 to %5 {}
        }
        return
    }";
    assert_eq!(
        left_in("scf.for", text),
        ["affine.apply", "affine.min", "affine.delinearize_index", "arith.remsi", "affine.for", "scf.yield"]
    );
}

#[test]
fn a_loop_decides_what_varies_in_it() {
    let text = r#"func.func @f(%n: index, %a: i32, %b: i32, %c: i1) {
        "p.loop"(%a) ({
            scf.for %i = %n to %n step %n { %0 = arith.addi %a, %b : i32 }
            %1 = arith.muli %b, %b : i32
            %2 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
        }) : (i32) -> ()
        return
    }"#;
    assert_eq!(left_in("p.loop", text), ["arith.addi", "scf.for", "scf.if"]);
}

#[test]
fn deep_nests_need_no_stack() {
    let (mut ctx, module) = parse("func.func @f(%n: index) { return }");
    let entry = named(&ctx, module, "func.return")[0].parent_block(&ctx).unwrap();
    let (n, mut block) = (entry.argument(&ctx, 0), entry);
    for _ in 0..3000 {
        let b = &mut Builder::at_start(&mut ctx, block);
        b.create(arith::AddIOp::build(n, n));
        block = scf::for_loop(b, n, n, n, &[], |_, _, _| []).region(b).entry(b).unwrap();
    }
    assert_eq!(hoist_loop_invariants(module, &mut ctx), 2999);
    assert_eq!(entry.ops(&ctx).count(), 3002);
    assert_eq!((propagate_constants(module, &mut ctx), erase_dead_symbols(module, &mut ctx)), (0, 0));
}
