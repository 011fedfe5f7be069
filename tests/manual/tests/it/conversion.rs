use odsgen_dialects::{arith, scf};
use odsgen_ir::prelude::*;
use odsgen_passes::conversion::{Conversion, Target, TypeConverter};

odsgen_macros::include_ops!("Series.td");

fn lower(module: Op, ctx: &mut Context) -> Result<()> {
    let mut types = TypeConverter::new();
    types.add_one_to_many(|_: RangeType, _, _| Some(vec![Type::I64, Type::I64]));
    let mut conversion = Conversion::new(Target::new().illegal_dialects(&["series"]), types);
    conversion.convert_signatures();
    conversion.add_one_to_many(|op: SumOp, rw| {
        let (term, ends) = (op.term(rw).entry(rw)?, rw.values(op.range(rw)));
        let zero = rw.create(arith::ConstantOp::build(Attr::int(rw, Type::I64, 0))).result(rw);
        let one = rw.create(arith::ConstantOp::build(Attr::int(rw, Type::I64, 1))).result(rw);
        let sum = scf::for_loop(rw, ends[0], ends[1], one, &[zero], |b, i, so_far| {
            let yielded = b.inline_body(term, &[i]);
            [b.create(arith::AddIOp::build(so_far[0], yielded[0])).result(b)]
        });
        rw.replace_op_with(op, sum);
        Some(())
    });
    conversion.apply_partial(module, ctx)
}

const SQUARES: &str = "func.func @squares(%range: !series.range) -> i64 {
  %sum = series.sum %range {
  ^term(%i: i64):
    %square = arith.muli %i, %i : i64
    series.yield %square
  }
  return %sum : i64
}";

const LOWERED: &str = "func.func @squares(%from: i64, %to: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %sum = scf.for %i = %from to %to step %one iter_args(%so_far = %zero) -> i64 : i64 {
    %square = arith.muli %i, %i : i64
    %next = arith.addi %so_far, %square : i64
    scf.yield %next : i64
  }
  return %sum : i64
}";

#[test]
fn a_sum_over_a_range_becomes_a_loop() {
    assert_eq!(crate::after(lower, register, SQUARES), crate::read(register, LOWERED));
}
