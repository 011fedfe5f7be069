//! Valid definitions of the kinds that generators tend to get wrong.

use expect_test::expect;
use odsgen_generated_tests::awkward::{self, Level, LevelOp};
use odsgen_ir::{Builder, Context, PrintOptions, Type};

fn context() -> Context {
    let mut ctx = Context::new();
    awkward::register(&mut ctx);
    ctx
}

#[test]
fn valid_cases_round_trip() {
    let cases = include_str!("awkward/valid.mlir").split("// -----");
    let printed = cases.map(|case| crate::round_trip(&mut context(), case, PrintOptions::default()) + "\n");
    expect![[r#"
        module {
          %0, %second = d.result
          d.option "a\22b\0A" %0, %0, %0, %0 {build}
        }
        module {
          %0, %second = d.result
          d.pairs[] []
          d.pairs[%0, %0] [%0, %0]
        }
        module {
          d.trailing "p" : 
          %0, %second = d.result
          d.trailing "p" : %0
        }
        module {
          %0, %second = d.result
          d.segments() scale %second
          d.segments mask %0(%0, %0) {width = 8 : i64}
        }
        module {
          d.group : i32
          d.group(dense<11269506> : tensor<1xi32>) : i32
        }
        module {
          d.level top
        }
        module {
          d.link <1 : f32>
          d.link <1 @next : f32>
        }
    "#]]
    .assert_eq(&printed.collect::<String>());
}

#[test]
fn invalid_cases_are_refused() {
    let cases = include_str!("awkward/invalid.mlir").split("// -----");
    expect![[r#"
        `d.pairs` has 3 operands for 2 groups that must be equally long
        `d.segments` takes at most one operand `mask`, but has 2
        `d.segments` has 1 operand where `operandSegmentSizes` adds up to 5
        `d.result` needs result #0 to be i32, but it is `f32`
        `d.level` needs `level` to be a level, but it is 7 : i32
        `d.link` lacks the attribute `link` (LinkAttr)
    "#]]
    .assert_eq(&crate::refusals(&mut context(), cases));
}

#[test]
fn keywords_and_the_prelude_give_way() {
    let ctx = &mut context();
    let b = &mut Builder::new(ctx);
    let source = b.create(awkward::Result::build());
    let x = source.result_0(b);
    let op = b.create(awkward::Option::build(x, x, x, x, "n").build_(true));
    assert_eq!([op.type_(b), op.self_(b), op.crate_(b), op.gen_(b)], [x; 4]);
    assert_eq!((op.name(b), op.build_(b), source.second(b).ty(b)), ("n", true, Type::F32));
    assert_eq!(b.create(LevelOp::build(Level::Top)).level(b), Level::Top);
}
