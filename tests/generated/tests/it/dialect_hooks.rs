//! The hooks of a dialect as a whole, of properties and of the traits of types.

use expect_test::expect;
use odsgen_ir::PrintOptions;
use odsgen_ir::prelude::*;

use crate::{refusals, round_trip};

mod h {
    odsgen_macros::include_ops!("dialect_hooks.td", hooks = "optional");
}

fn must_be_unit(op: Op, ctx: &Context, attr: NamedAttr, place: &str) -> Result<()> {
    let name = attr.name.as_str(ctx);
    ensure!(attr.value == Attr::UNIT, op.error(ctx, format!("has a value for `{name}` on {place}")));
    Ok(())
}

impl VerifyOpAttr for h::hooks::Dialect {
    fn verify_op_attr(op: Op, ctx: &Context, attr: NamedAttr) -> Result<()> {
        must_be_unit(op, ctx, attr, "itself")
    }
}

impl VerifyArgumentAttr for h::hooks::Dialect {
    fn verify_argument_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()> {
        must_be_unit(op, ctx, attr, &format!("argument {index}"))
    }
}

impl VerifyResultAttr for h::hooks::Dialect {
    fn verify_result_attr(op: Op, ctx: &Context, index: usize, attr: NamedAttr) -> Result<()> {
        must_be_unit(op, ctx, attr, &format!("result {index}"))
    }
}

impl ParametricTrait for h::hooks::AtMost {
    fn verify(it: TypeOrAttr, ctx: &Context, limit: &str) -> Result<()> {
        let TypeOrAttr::Type(ty) = it else { return Ok(()) };
        let width = ty.cast::<h::BitsType>(ctx).unwrap().width(ctx);
        ensure!(width <= limit.parse().unwrap(), Diagnostic::new(format!("{width} is over {limit}")));
        Ok(())
    }
}

impl ParameterSyntax for h::hooks::Hex {
    fn parse(p: &mut Parser) -> Result<Literal> {
        p.parse_int::<i32>().map(Literal::from)
    }

    fn print(p: &mut Printer, value: Attr) {
        write!(p, "{:#x}", value.as_i64(p.ctx).unwrap());
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered(true);
    h::register(&mut ctx);
    ctx
}

fn function(attrs: &str) -> String {
    let signature = r#"sym_name = "f", sym_visibility = "private", function_type = (i1, i1) -> i1"#;
    format!(r#""h.func"() ({{}}) {{{signature}, {attrs}}} : () -> ()"#)
}

#[test]
fn a_dialect_checks_the_attributes_with_its_prefix() {
    let wrong = [
        "module attributes {h.mark = 1} {}",
        r#""other.op"() {h.mark = 1} : () -> ()"#,
        &function("arg_attrs = [{h.mark}, {h.mark = 1}]"),
        &function("res_attrs = [{h.mark = 1}]"),
    ];
    expect![[r#"
        `builtin.module` has a value for `h.mark` on itself
        `other.op` has a value for `h.mark` on itself
        `h.func` has a value for `h.mark` on argument 1
        `h.func` has a value for `h.mark` on result 0
    "#]]
    .assert_eq(&refusals(&mut context(), wrong));
}

#[test]
fn without_properties_attributes_stand_in_the_dictionary() {
    let text = function("h.mark, hh.mark = 1, z = 1, arg_attrs = [{h.mark}, {other.mark = 1}]");
    expect![[r#"
        module {
          "h.func"() ({
          }) {arg_attrs = [{h.mark}, {other.mark = 1 : i64}], function_type = (i1, i1) -> i1, h.mark, hh.mark = 1 : i64, sym_name = "f", sym_visibility = "private", z = 1 : i64} : () -> ()
        }"#]].assert_eq(&round_trip(&mut context(), &text, PrintOptions::default()));
}

#[test]
fn a_native_trait_checks_each_instance() {
    let ctx = &context();
    assert!(h::BitsType::get_checked(ctx, 8).is_ok());
    assert_eq!(h::BitsType::get_checked(ctx, 9).unwrap_err().message(), "9 is over 8");
}

#[test]
fn a_property_with_its_own_syntax_uses_the_hook_or_the_generic_form() {
    let text = r#"h.props 255 [16, 17] [side<left>, side<right>] <{count = 1 : i32, span = "1..2"}>
                  "h.year"() <{year = 12 : i32}> : () -> ()"#;
    expect![[r#"
        module {
          h.props 0xff [0x10, 0x11] [side<left>, side<right>] <{count = 1 : i32, span = "1..2"}>
          "h.year"() <{year = 12 : i32}> : () -> ()
        }"#]]
    .assert_eq(&round_trip(&mut context(), text, PrintOptions::default()));
    expect![[r#"
        the syntax of `h.year` needs the hook `ParameterSyntax` for the property `year`: provide that, or use the generic form
    "#]].assert_eq(&refusals(&mut context(), ["h.year XII"]));
}

#[test]
fn text_keeps_its_alias_and_its_resource() {
    let text = r#""other.op"() {data = #h.blob<first>} : () -> ()
                  {-# dialect_resources: { h: { first: "0x0100000007" } } #-}"#;
    expect![[r##"
        #blob = #h.blob<first>
        module {
          "other.op"() {data = #blob} : () -> ()
        }

        {-#
          dialect_resources: {
            h: {
              first: "0x0100000007"
            }
          }
        #-}"##]]
    .assert_eq(&round_trip(&mut context(), text, PrintOptions::default()));
    expect![[r#"
        `other` is not a registered dialect that has resources
    "#]]
    .assert_eq(&refusals(&mut context(), ["{-# dialect_resources: { other: {} } #-}"]));
}
