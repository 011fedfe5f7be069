use odsgen_dialects::arith::AddIOp;
use odsgen_ir::prelude::*;
use odsgen_passes::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};

odsgen_macros::include_ops!("Conversion.td");

fn types() -> TypeConverter<'static> {
    let mut types = TypeConverter::new();
    types.add(|_: CentsType, _| Some(Type::I64));
    types
}

fn lower_add(op: AddOp, converted: AddOp, rw: &mut ConversionRewriter) -> Option<()> {
    rw.replace_op_with_new(op, AddIOp::build(converted.lhs(rw), converted.rhs(rw)));
    Some(())
}

fn lower(module: Op, ctx: &mut Context) -> Result<()> {
    let target = Target::new().illegal_dialects(&["money"]).legal_dialects(&["arith", "func"]);
    let mut conversion = Conversion::new(target, types());
    conversion.add(lower_add);
    conversion.convert_signatures();
    conversion.apply_full(module, ctx)
}

const BEFORE: &str = "func.func @twice(%a: !money.cents) -> !money.cents {
  %sum = money.add %a, %a
  return %sum : !money.cents
}";

const AFTER: &str = "module {
  func.func @twice(%arg0: i64) -> i64 {
    %0 = arith.addi %arg0, %arg0 : i64
    return %0 : i64
  }
}";

#[test]
fn money_becomes_integers() {
    assert_eq!(crate::after(lower, register, BEFORE), AFTER);
}
