use odsgen_dialects::arith::{AddIOp, MulIOp};
use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Rewriting.td");

/// `x * 2` becomes `x + x`.
fn double(op: MulIOp, rw: &mut Rewriter) -> Option<()> {
    op.rhs(rw).constant_i64(rw).filter(|&factor| factor == 2)?;
    rw.replace_op_with_new(op, AddIOp::build(op.lhs(rw), op.lhs(rw)));
    Some(())
}

fn reduce_strength(module: Op, ctx: &mut Context) -> Result<()> {
    let mut patterns = Patterns::new();
    patterns.add(double);
    patterns.apply(module, ctx)
}

impl Fold for AddOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        match (self.lhs(ctx).constant_i64(ctx), self.rhs(ctx).constant_i64(ctx)?) {
            (_, 0) => Some(self.lhs(ctx).into()),
            (lhs, rhs) => Some(Attr::int(ctx, Type::I64, lhs?.checked_add(rhs)?).into()),
        }
    }
}

#[test]
fn a_pattern_and_a_folder() {
    let text = "func.func @f(%x: i64) -> i64 {
        %zero = arith.constant 0 : i64
        %two = arith.constant 2 : i64
        %same = toy.add %x, %zero
        %twice = arith.muli %same, %two : i64
        return %twice : i64
    }";
    assert!(crate::after(reduce_strength, register, text).contains("arith.addi %arg0, %arg0"));
}
