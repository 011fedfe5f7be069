//! Folding, patterns, the greedy driver and CSE.

use expect_test::{Expect, expect};
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::{canonicalize, cse};

use self::w::*;

pub mod w {
    odsgen_macros::include_ops!("rewriting.td");
}

impl MaterializeConstant for hooks::Dialect {
    fn materialize_constant(b: &mut Builder, value: Attr, _: Type) -> Option<Op> {
        let value = i32::try_from(value.as_i64(b)?).ok().filter(|&value| value >= 0)?;
        Some(*b.create(ConstOp::build(value)))
    }
}

impl CanonicalPatterns for hooks::Dialect {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|scope: ScopeOp, rw: &mut Rewriter| {
            let body = Some(scope.body(rw)).filter(|body| body.has_one_block(rw))?.entry(rw)?;
            let yielded = rw.inline_body(body, &[]);
            rw.replace_op(scope, &yielded);
            Some(())
        });
    }
}

impl Fold for AddOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        match (self.lhs(ctx).constant_i64(ctx), self.rhs(ctx).constant_i64(ctx)?) {
            (_, 0) => Some(self.lhs(ctx).into()),
            (lhs, rhs) => Some(Attr::int(ctx, Type::I32, lhs? + rhs).into()),
        }
    }
}

impl Canonicalize for TwiceOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let input = self.operand(rw, 0);
        rw.replace_op_with_new(self, AddOp::build(input, input));
        Some(())
    }
}

/// A module of one function with this body, in which `%x` and `%y` are integers and `%f` is a float.
pub fn function(body: &str) -> (Context, Op) {
    let mut ctx = Context::new();
    register(&mut ctx);
    ctx.allow_unregistered(true);
    let text = format!("w.func {{ ^entry(%x: i32, %y: i32, %f: f32):\n{body}\nw.yield }}");
    let module = odsgen_ir::parse(&mut ctx, &text).unwrap_or_else(|error| panic!("{error}"));
    (ctx, *module)
}

/// Checks the body of a [`function`] after `pass`.
#[track_caller]
pub fn check(body: &str, pass: impl FnOnce(Op, &mut Context) -> Result<()>, expected: Expect) {
    let (mut ctx, module) = function(body);
    pass(module, &mut ctx).and_then(|()| module.verify(&ctx)).unwrap();
    let text =
        module.display(&ctx).to_string().replace("%arg0", "%x").replace("%arg1", "%y").replace("%arg2", "%f");
    let lines: Vec<_> =
        text.lines().map(|line| line.strip_prefix("    ").unwrap_or(line.trim_start())).collect();
    expected.assert_eq(&(lines[3..lines.len() - 3].join("\n") + "\n"));
}

fn run_cse(root: Op, ctx: &mut Context) -> Result<()> {
    cse(root, ctx);
    Ok(())
}

#[test]
fn hooks_fold_and_canonicalize_until_nothing_is_left() {
    let body = "%a = w.const 3
        %b = w.scope : i32 { %t = w.twice %a : i32  w.yield %t : i32 }
        %zero = w.const 0
        %c = w.add %zero, %x : i32
        %d = w.add %b, %c : i32
        %dead = w.load : () -> i32
        w.use %d : i32";
    check(
        body,
        canonicalize,
        expect![[r#"
        %0 = w.const 6
        %1 = w.add %x, %0 : i32
        w.use %1 : i32
    "#]],
    );
}

#[test]
fn a_constant_that_the_dialect_cannot_make_leaves_the_op() {
    check(
        "%a = w.const -3  %b = w.add %a, %a : i32  w.use %b : i32",
        canonicalize,
        expect![[r#"
        %0 = w.const -3
        %1 = w.add %0, %0 : i32
        w.use %1 : i32
    "#]],
    );
}

#[test]
fn traits_imply_folds() {
    let body = "%a = w.neg %x : i32  %b = w.neg %a : i32
        %c = w.abs %b : i32  %d = w.abs %c : i32
        %e = w.max %d, %d : i32
        w.use %e : i32";
    check(
        body,
        canonicalize,
        expect![[r#"
        %0 = w.abs %x : i32
        w.use %0 : i32
    "#]],
    );
}

#[test]
fn constants_gather_in_their_isolated_region() {
    let body = r#"w.use
        w.scope { %a = w.const 1  w.use %a : i32  w.jump ^next  ^next: %b = w.const 1  w.use %b : i32  w.yield }
        w.func { w.use  %c = w.const 1  w.use %c : i32  w.yield }
        "unknown.op"() ({ %d = w.const 1  w.use %d : i32 }) : () -> ()"#;
    check(
        body,
        canonicalize,
        expect![[r#"
        %0 = w.const 1
        w.use
        w.scope {
          w.use %0 : i32
          w.jump ^bb1
        ^bb1:  // pred: ^bb0
          w.use %0 : i32
          w.yield
        }
        w.func {
          %1 = w.const 1
          w.use
          w.use %1 : i32
          w.yield
        }
        "unknown.op"() ({
          %1 = w.const 1
          w.use %1 : i32
        }) : () -> ()
    "#]],
    );
}

#[test]
fn unreachable_blocks_go() {
    let body = "w.jump ^end
        ^loop: %a = w.add %b, %x : i32  w.jump ^back
        ^back: %b = w.add %a, %y : i32  w.use %b : i32  w.jump ^loop, ^end
        ^end:";
    check(
        body,
        canonicalize,
        expect![[r#"
        w.jump ^bb1
        ^bb1:  // pred: ^bb0
    "#]],
    );
}

#[test]
fn an_op_that_uses_itself_is_left_alone() {
    let body =
        r#""unknown.graph"() ({ %zero = w.const 0  %a = w.add %a, %zero : i32  w.use %a : i32 }) : () -> ()"#;
    check(
        body,
        canonicalize,
        expect![[r#"
        "unknown.graph"() ({
          %0 = w.const 0
          %1 = w.add %1, %0 : i32
          w.use %1 : i32
        }) : () -> ()
    "#]],
    );
}

#[test]
fn create_or_fold_keeps_no_folded_op() {
    let build = |root: Op, ctx: &mut Context| {
        let end = root.walk(ctx).last().unwrap();
        let x = end.parent_block(ctx).unwrap().argument(ctx, 0);
        let b = &mut Builder::before(ctx, end);
        let [zero, two] = [0, 2].map(|value| b.create_or_fold(ConstOp::build(value)));
        let sums =
            [(zero, x), (two, two), (two, x)].map(|(lhs, rhs)| b.create_or_fold(AddOp::build(lhs, rhs)));
        b.create(UseOp::build(&sums));
        Ok(())
    };
    check(
        "",
        build,
        expect![[r#"
        %0 = w.const 0
        %1 = w.const 2
        %2 = w.const 4
        %3 = w.add %x, %1 : i32
        w.use %x, %2, %3 : i32, i32, i32
    "#]],
    );
}

#[test]
fn benefits_order_patterns_and_setters_are_noticed() {
    let mut patterns = Patterns::new();
    patterns.add(|_: ScaleOp, _: &mut Rewriter| None).benefit(9);
    patterns.add(|op: ScaleOp, rw: &mut Rewriter| (op.factor(rw) > 1).then(|| op.set_factor(rw, 0)));
    let halve = |op: ScaleOp, rw: &mut Rewriter| {
        let factor = op.factor(rw);
        (factor > 0 && factor % 2 == 0).then(|| op.set_factor(rw, factor / 2))
    };
    patterns.add(halve).benefit(2);
    let body = "%a = w.scale %x {factor = 8 : i32} : (i32) -> i32  w.use %a : i32";
    check(
        body,
        |root, ctx| patterns.apply(root, ctx),
        expect![[r#"
        %0 = w.scale %x {factor = 1 : i32} : (i32) -> i32
        w.use %0 : i32
    "#]],
    );
}

#[test]
fn endless_rewriting_is_an_error() {
    fn swap(op: SubOp, rw: &mut Rewriter) -> Option<()> {
        rw.replace_op_with_new(op, SubOp::build(op.rhs(rw), op.lhs(rw)));
        Some(())
    }
    let (mut ctx, module) = function("%a = w.sub %x, %y : i32  w.use %a : i32");
    let mut patterns = Patterns::new();
    patterns.add(swap);
    expect![[r#"
        <string>:2:6: error: rewriting has not come to an end after 10160 steps
        note: the last step was the pattern `it::rewriting::endless_rewriting_is_an_error::swap`, on `w.sub`
        note: patterns may undo each other, or report a change that they did not make"#]]
    .assert_eq(&patterns.apply(module, &mut ctx).unwrap_err().to_string());
    module.verify(&ctx).unwrap();
}

#[test]
fn a_long_chain_takes_a_bounded_number_of_attempts() {
    const LENGTH: usize = 2000;
    let links: String = (0..LENGTH).map(|i| format!("%v{} = w.copy %v{i} : i32\n", i + 1)).collect();
    let (mut ctx, module) = function(&format!("%v0 = w.abs %x : i32\n{links}w.use %v{LENGTH} : i32"));
    let attempts = std::cell::Cell::new(0);
    let mut patterns = Patterns::new();
    // It applies only at the end of the chain, so each rewrite opens the way for the one before it.
    patterns.add(|op: CopyOp, rw: &mut Rewriter| {
        attempts.set(attempts.get() + 1);
        let input = op.operand(rw, 0);
        let is_last = op.out(rw).users(rw).all(|user| user.is::<UseOp>(rw));
        is_last.then(|| rw.replace_op(op, &[input]))
    });
    patterns.apply(module, &mut ctx).unwrap();
    assert_eq!(module.walk(&ctx).filter(|op| op.is::<CopyOp>(&ctx)).count(), 0);
    assert!(attempts.get() <= 3 * LENGTH, "{}", attempts.get());
}

#[test]
fn blocks_merge() {
    let merge = |root: Op, ctx: &mut Context| {
        let mut patterns = Patterns::new();
        patterns.add(|jump: JumpOp, rw: &mut Rewriter| {
            let (block, &[target]) = (jump.parent_block(rw)?, jump.targets(rw)) else { return None };
            rw.erase_op(jump);
            rw.merge_blocks(target, block, &[]);
            Some(())
        });
        patterns.apply(root, ctx)
    };
    check(
        "w.jump ^a  ^b: w.use %y : i32  w.jump ^c  ^a: w.use %x : i32  w.jump ^b  ^c:",
        merge,
        expect![[r#"
        w.use %x : i32
        w.use %y : i32
    "#]],
    );
}

#[test]
fn cse_follows_dominance() {
    let body = "%a = w.add %x, %y : i32  w.use %a : i32  w.jump ^left, ^right
        ^left: %b = w.add %y, %x : i32  %c = w.sub %b, %x : i32  w.use %c : i32  w.jump ^end
        ^right: %d = w.sub %a, %x : i32  %e = w.sub %x, %a : i32  w.use %d, %e : i32, i32  w.jump ^end
        ^end: %g = w.sub %a, %x : i32  %h = w.sub %a, %x {other} : i32  w.use %g, %h : i32, i32";
    check(
        body,
        run_cse,
        expect![[r#"
        %0 = w.add %x, %y : i32
        w.use %0 : i32
        w.jump ^bb1, ^bb2
        ^bb1:  // pred: ^bb0
        %1 = w.sub %0, %x : i32
        w.use %1 : i32
        w.jump ^bb3
        ^bb2:  // pred: ^bb0
        %2 = w.sub %0, %x : i32
        %3 = w.sub %x, %0 : i32
        w.use %2, %3 : i32, i32
        w.jump ^bb3
        ^bb3:  // 2 preds: ^bb1, ^bb2
        %4 = w.sub %0, %x : i32
        %5 = w.sub %0, %x {other} : i32
        w.use %4, %5 : i32, i32
    "#]],
    );
}

#[test]
fn cse_respects_memory_and_isolation() {
    let body = "%a = w.load : () -> i32  %b = w.load : () -> i32  %one = w.const 1
        w.use %a, %b, %one : i32, i32, i32
        %c = w.load : () -> i32  w.use %c : i32
        w.func { %own = w.const 1  w.use %own : i32  w.yield }";
    check(
        body,
        run_cse,
        expect![[r#"
        %0 = w.load  : () -> i32
        %1 = w.const 1
        w.use %0, %0, %1 : i32, i32, i32
        %2 = w.load  : () -> i32
        w.use %2 : i32
        w.func {
          %3 = w.const 1
          w.use %3 : i32
          w.yield
        }
    "#]],
    );
}

#[test]
fn cse_compares_regions() {
    let body = "%a = w.scope : i32 { %t = w.neg %x : i32  w.yield %t : i32 }
        %b = w.scope : i32 { %t = w.neg %x : i32  w.yield %t : i32 }
        %c = w.scope : i32 { %t = w.neg %y : i32  w.yield %t : i32 }
        w.use %a, %b, %c : i32, i32, i32";
    check(
        body,
        run_cse,
        expect![[r#"
        %0 = w.scope : i32 {
          %2 = w.neg %x : i32
          w.yield %2 : i32
        }
        %1 = w.scope : i32 {
          %2 = w.neg %y : i32
          w.yield %2 : i32
        }
        w.use %0, %0, %1 : i32, i32, i32
    "#]],
    );
}
