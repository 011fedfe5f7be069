//! The Rust names of classes that only their C++ namespace or spelling keeps apart.

use odsgen_ir::prelude::*;

mod n {
    odsgen_macros::include_ops!("names.td", hooks = "optional");
}

#[test]
fn ops_keep_their_names_where_they_can() {
    let defs = [n::Add_Op::DEF, n::AddOp::DEF, n::ExtraAddOp::DEF, n::AddOpDraft::DEF, n::Ops::DEF];
    assert_eq!(defs.map(|def| def.name), ["n.add_", "n.add", "n.extra.add", "n.draft", "n.ops"]);
}

impl n::FarSizeOp for n::SizeOp {
    fn size(self, _: &Context) -> Type {
        Type::I8
    }

    fn size_2(self, _: &Context) -> Type {
        Type::I16
    }

    fn fits(self, _: &Context, size: i32) -> bool {
        size < 8
    }

    fn fits_with_size(self, _: &Context, size: f32) -> bool {
        size < 8.0
    }

    fn fits_2(self, _: &Context, size: Type) -> bool {
        size == Type::I8
    }
}

#[test]
fn interfaces_enums_and_overloads_give_way() {
    let ctx = &mut Context::new();
    n::register(ctx);
    let op = Builder::new(ctx).create(n::SizeOp::build(n::TypeEnum::One)).base();
    let far = op.cast::<n::DynFarSizeOp>(ctx).unwrap();
    assert_eq!((far.size(ctx), far.size_2(ctx), far.fits_2(ctx, Type::I8)), (Type::I8, Type::I16, true));
    assert!(op.cast::<n::DynNearSizeOp>(ctx).is_none());
}
