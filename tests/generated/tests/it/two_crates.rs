//! A dialect that uses the types, attributes, enums and interfaces of another crate's.

use expect_test::expect;
use odsgen_generated_tests::units::{
    DynMeasured, DynPriced, LengthType, Measured, Priced, ScaleAttr, System,
};
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use self::survey::{MeasureOp, PlotType};

mod survey {
    odsgen_macros::include_ops!("units_user.td");
}

impl Measured for PlotType {
    fn dimensions(self, ctx: &Context) -> i32 {
        2 * self.side(ctx).power(ctx)
    }
}

impl Priced for MeasureOp {
    fn cost(self, ctx: &Context) -> i64 {
        self.scale(ctx).factor(ctx)
    }
}

/// Registering the one dialect brings the other.
fn context() -> Context {
    let mut ctx = Context::new();
    survey::register(&mut ctx);
    ctx
}

#[test]
fn handles_and_traits_are_those_of_the_other_crate() {
    let ctx = &mut context();
    let (plot, scale) = (PlotType::get(ctx, LengthType::get(ctx, 1)), ScaleAttr::get(ctx, 50));
    let op = Builder::new(ctx).create(MeasureOp::build(plot, scale).system(System::Imperial));
    op.verify(ctx).unwrap();
    assert_eq!((op.scale(ctx), op.system(ctx)), (scale, System::Imperial));
    assert_eq!(op.base().cast::<DynPriced>(ctx).unwrap().cost(ctx), 50);
    let dimensions = |ty: Type| ty.cast::<DynMeasured>(ctx).unwrap().dimensions(ctx);
    assert_eq!([op.size(ctx).ty(ctx), plot.side(ctx).into()].map(dimensions), [2, 1]);
}

#[test]
fn text_uses_the_syntax_and_constraints_of_the_other_crate() {
    let text = "%0 = survey.measure <5> in <imperial> : !survey.plot<!units.length<1>>
                %1 = survey.measure #units.scale<2> in <metric> : !units.length<3>";
    expect![[r#"
        module {
          %0 = survey.measure <5> in <imperial> : !survey.plot<<1>>
          %1 = survey.measure <2> : !units.length<3>
        }"#]]
    .assert_eq(&crate::round_trip(&mut context(), text, PrintOptions::default()));
    let wrong = ["%0 = survey.measure <5> : i32", "%0 = survey.measure <5> : !survey.plot<i32>"];
    expect![[r#"
        `survey.measure` needs result `size` to be type implementing Measured, but it is `i32`
        the parameter `side` of `survey.plot` must be a `!units.length`, not `i32`
    "#]]
    .assert_eq(&crate::refusals(&mut context(), wrong));
}
