//! The hooks that stand for C++ in predicates, transforms, builder calls and defaults.

use super::Val;
use crate::ods::hook;
use crate::{Attr, Context, Op, Type};

/// Any of these hooks, as an expression calls it.
pub type Native = for<'c> fn(&'c Context, &[Val<'c>]) -> Val<'c>;

/// A C++ function or class that tests a type. Its answer for a type is remembered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for C++ that tests a type, so it needs the hook `TypePredicate`",
    label = "no `impl TypePredicate for {Self}`",
    note = "implement `fn holds(ctx: &Context, ty: Type) -> bool`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait TypePredicate {
    /// Whether the type passes.
    fn holds(ctx: &Context, ty: Type) -> bool;
}
hook!(TypePredicateHook<T: TypePredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));

/// A C++ function or class that tests an attribute. Its answer for an attribute is remembered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for C++ that tests an attribute, so it needs the hook `AttrPredicate`",
    label = "no `impl AttrPredicate for {Self}`",
    note = "implement `fn holds(ctx: &Context, attr: Attr) -> bool`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait AttrPredicate {
    /// Whether the attribute passes.
    fn holds(ctx: &Context, attr: Attr) -> bool;
}
hook!(AttrPredicateHook<T: AttrPredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));

/// A C++ function that tests an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for C++ that tests an op, so it needs the hook `OpPredicate`",
    label = "no `impl OpPredicate for {Self}`",
    note = "implement `fn holds(ctx: &Context, op: Op) -> bool`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait OpPredicate {
    /// Whether the op passes.
    fn holds(ctx: &Context, op: Op) -> bool;
}
hook!(OpPredicateHook<T: OpPredicate>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::holds));

/// A C++ function from one type to another. Parsers call it before anything is verified.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for C++ that makes one type from another, so it needs the hook `TypeTransform`",
    label = "no `impl TypeTransform for {Self}`",
    note = "implement `fn transform(ctx: &Context, ty: Type) -> Option<Type>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait TypeTransform {
    /// The type that goes with `ty`, if one does.
    fn transform(ctx: &Context, ty: Type) -> Option<Type>;
}
hook!(TypeTransformHook<T: TypeTransform>: Native = |ctx, arguments| Val::apply(ctx, arguments, T::transform));

/// Any other C++ function, method or constant. Its value must depend on its arguments alone.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for a C++ function, so it needs the hook `Function`",
    label = "no `impl Function for {Self}`",
    note = "implement `fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait Function {
    /// The value for these arguments. A method's receiver comes first, and contexts and builders are left out.
    fn call<'c>(ctx: &'c Context, arguments: &[Val<'c>]) -> Val<'c>;
}
hook!(FunctionHook<T: Function>: Native = T::call);
