//! Linked dialects that each include other files of the one that they build on.

use odsgen_ir::prelude::*;

pub mod a {
    odsgen_macros::include_ops!("linked/A.td", hooks = "optional", dialect = "linked_a");
}

mod b {
    odsgen_macros::include_ops!("linked/B.td", hooks = "optional");
}

mod c {
    odsgen_macros::include_ops!("linked/C.td", hooks = "optional");
}

impl CustomDirective for a::hooks::Flagged {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let is_on = p.eat("on");
        args[0].set(p.ctx, is_on);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.write(if args[0].attr.is_some() { "on" } else { "" });
    }
}

impl Verify for b::FlagOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        ensure!(self.on(ctx), self.error(ctx, "is off"));
        Ok(())
    }
}

impl a::Converts for b::FlagOp {
    fn convert(self, ctx: &Context, _: a::InputKind) -> a::Kind {
        self.kind(ctx).unwrap_or(a::Kind::High)
    }

    fn feeds(self, _: &Context, other: a::DynConverts) -> bool {
        other.base() == *self
    }
}

#[test]
fn they_compile_and_share_interfaces_enums_and_hooks() {
    let ctx = &mut Context::new();
    b::register(ctx);
    c::register(ctx);
    let module = odsgen_ir::parse(ctx, "b.flag on\n\"b.use\"() : () -> ()\n\"c.use\"() : () -> ()").unwrap();
    let flag = module.walk(ctx).find_map(|op| op.cast::<a::DynConverts>(ctx)).unwrap();
    assert_eq!((flag.convert(ctx, a::InputKind::Low), flag.feeds(ctx, flag)), (a::Kind::High, true));
    assert!(flag.base().cast::<a::DynPlain>(ctx).is_some());
    for interface in ["a::Keyed", "a::Marked"] {
        assert_eq!(module.walk(ctx).filter(|op| op.implements(ctx, interface)).count(), 1);
    }
}

#[test]
fn what_the_linked_dialect_lacks_has_a_stand_in() {
    let ctx = &mut Context::new();
    c::register(ctx);
    let module = odsgen_ir::parse(ctx, "c.hold Right !linked_a.spare {tag = #linked_a.tag}").unwrap();
    let hold = module.walk(ctx).find_map(|op| op.cast::<c::HoldOp>(ctx)).unwrap();
    assert_eq!(hold.side(ctx), c::linked_a_Side::Right);
    assert_eq!(hold.ty(ctx), Type::parse(ctx, "!linked_a.spare").unwrap());
    assert_eq!(hold.tag(ctx), Attr::parse(ctx, "#linked_a.tag").ok());
    assert!(odsgen_ir::parse(ctx, "c.hold Left i32").is_err());
}

#[test]
fn only_checks_without_a_hook_are_left_out() {
    assert_eq!(a::left_out_checks(), ["`hasVerifier` of `linked_a.flag`"]);
    assert_eq!(b::left_out_checks(), [""; 0]);
}
