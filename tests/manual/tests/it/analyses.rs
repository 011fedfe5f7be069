use odsgen_ir::prelude::*;
use odsgen_passes::analysis::Analysis;

/// Whether an integer is known to be even.
struct Evenness;

impl Analysis for Evenness {
    type Fact = bool;

    fn unknown(&self, _: &Context, _: Value) -> bool {
        false
    }

    fn join(&self, _: &Context, first: &bool, second: &bool) -> bool {
        *first && *second
    }

    fn transfer(&mut self, ctx: &mut Context, op: Op, operands: &[bool]) -> Vec<bool> {
        match op.name(ctx) {
            "arith.constant" => vec![op.result(ctx, 0).constant_i64(ctx).is_some_and(|it| it % 2 == 0)],
            "arith.addi" => vec![operands[0] && operands[1]],
            "arith.muli" => vec![operands[0] || operands[1]],
            _ => Vec::new(),
        }
    }
}

fn mark_even(module: Op, ctx: &mut Context) -> Result<()> {
    let solution = Evenness.solve(module, ctx);
    module.walk_mut(ctx, |ctx, op| {
        if op.results(ctx).first().is_some_and(|&result| solution.fact(result) == Some(&true)) {
            op.set_attr(ctx, "is.even", Attr::bool(true));
        }
    });
    Ok(())
}

const SUM: &str = "func.func @sum(%n: index, %x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %sum = scf.for %i = %n to %n step %n iter_args(%acc = %two) -> i32 {
    %twice = arith.muli %x, %two : i32
    %next = arith.addi %acc, %twice : i32
    scf.yield %next : i32
  }
  %any = arith.addi %sum, %x : i32
  return %any : i32
}";

#[test]
fn a_sum_of_even_numbers_is_even() {
    let marked = crate::after(mark_even, |_| (), SUM);
    assert_eq!(marked.matches("is.even").count(), 4);
    assert!(marked.contains("} {is.even = true}\n    %1 = arith.addi %0, %arg1 : i32"), "{marked}");
}
