//! Awkward names compile, and awkward text stays text.

use expect_test::expect;
use odsgen_ir::{Builder, Context, ModuleOp};

mod n {
    odsgen_macros::include_ops!("awkward.td");
}

const TEXT: &str = r##"n.spelt "\22# */ /* ``` `x` <b> [link] \\ {} {0} '\09\0A}" 1
"n.\22# */ \\ {}"() : () -> ()
"n.op.Ops"() : () -> ()
%0 = "n.maybe"() : () -> !n.parser<base = 1, clone = 2, def = 3, rt = 4, ir = 5>"##;

fn module(ctx: &mut Context) -> ModuleOp {
    n::register(ctx);
    odsgen_ir::parse(ctx, TEXT).unwrap()
}

#[test]
fn text_stays_text() {
    let ctx = &mut Context::new();
    let printed = module(ctx).display(ctx).to_string();
    assert_eq!(odsgen_ir::parse(ctx, &printed).unwrap().display(ctx).to_string(), printed);
    expect![[r#"
        module {
          n.spelt "\22# */ /* ``` `x` <b> [link] \\ {} {0} '\09\0A}" 1
          "n.\22# */ \\ {}"() : () -> ()
          "n.op.Ops"() : () -> ()
          %0 = "n.maybe"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>, text = "\22# */"}> : () -> !n.parser<base = 1, clone = 2, def = 3, rt = 4, ir = 5>
        }"#]].assert_eq(&printed);
}

#[test]
fn names_that_the_generator_makes_up_give_way() {
    let ctx = &mut Context::new();
    let body = module(ctx).body(ctx);
    let draft: n::MaybeOpDraft_ = n::MaybeOp::build(&[]).type_(n::Enum::Err);
    let op = Builder::at_end(ctx, body).create(draft);
    assert!(matches!(op.cast(ctx), Some(n::Ops_::MaybeOp(_))));
    assert_eq!((op.type_(ctx), op.text(ctx)), (Some(n::Enum::Err), "\"# */"));
}
