//! What fields of definitions mean to the generated Rust.

use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("fields.td");

fn twice(n: i32) -> i32 {
    2 * n
}

impl Shaped for MaskType {
    fn element_type(self, _: &Context) -> Type {
        Type::I1
    }

    fn shape(self, ctx: &Context) -> &[i64] {
        self.sizes(ctx)
    }

    fn clone_with(self, ctx: &Context, shape: Option<&[i64]>, _: Type) -> Type {
        shape.map_or(self, |sizes| Self::get(ctx, sizes)).into()
    }

    fn has_rank(self, ctx: &Context) -> bool {
        !self.sizes(ctx).is_empty()
    }
}

fn context() -> Context {
    let mut ctx = Context::new();
    register(&mut ctx);
    ctx
}

#[test]
fn cases_without_a_value_count_from_zero() {
    assert_eq!([Hue::Red, Hue::Green, Hue::Blue].map(Hue::value), [0, 1, 2]);
}

#[test]
fn accessors_convert_and_keep_their_signs() {
    let ctx = &mut context();
    let op = Builder::new(ctx).create(SizeOp::build(3, 200, &[u32::MAX]));
    assert_eq!((op.used(ctx), op.spare(ctx), op.limit(ctx)), (3_u32, 2, None));
    assert_eq!((op.level(ctx), op.masks(ctx)), (200_u8, &[u32::MAX][..]));
    op.set_limit(ctx, Some(5));
    assert_eq!(op.limit(ctx), Some(5));
    let stored = ["used", "spare", "limit"].map(|name| op.attr(ctx, name).unwrap().as_i64(ctx).unwrap());
    assert_eq!(stored, [24, 16, 40]);
    assert_eq!(op.apply(ctx, 4), 8);
}

#[test]
fn rust_that_looks_like_cpp_is_used() {
    let ctx = &mut context();
    let mut state = OpState::named(ctx, "builtin.unrealized_conversion_cast", Loc::UNKNOWN);
    state.result_types.push(Type::I32);
    let x = Op::new(ctx, &state).results(ctx)[0];
    let op = Builder::new(ctx).create(AddOp::build_with_x(x));
    assert_eq!((op.a(ctx), op.b(ctx), AddOp::MOST), (x, x, 3));
}

#[test]
fn queries_of_types_call_the_impl_of_a_shaped_type() {
    let ctx = &context();
    let [ranked, unranked] = [&[2, 3][..], &[]].map(|sizes| Type::from(MaskType::get(ctx, sizes)));
    assert_eq!((ranked.shape(ctx), ranked.element_type(ctx)), (Some(&[2, 3][..]), Some(Type::I1)));
    assert!(unranked.is_shaped(ctx) && unranked.rank(ctx).is_none());
    assert_eq!(unranked.with_shape(ctx, &[2, 3]), Some(ranked));
}
