//! What definitions leave to hand-written code, for rewriting.

use super::rule::Native;
use super::{Bound, Folded, Patterns, Rewriter};
use crate::ods::{Concrete, hook};
use crate::{Attr, Builder, Context, Op, Type};

pub(crate) type Folder = fn(Op, &Context) -> Option<Folded>;
pub(crate) type Canonicalizer = fn(Op, &mut Rewriter) -> Option<()>;
pub(crate) type Materializer = fn(&mut Builder, Attr, Type) -> Option<Op>;

/// The simplifications of an op with `hasFolder` that need no new op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasFolder`, so it needs the hook `Fold`",
    label = "no `impl Fold for {Self}`",
    note = "implement `fn fold(self, ctx: &Context) -> Option<Folded>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait Fold: Concrete<Base = Op> {
    /// What the op comes to, as in `Some(value.into())`, or `None` if it stays as it is.
    fn fold(self, ctx: &Context) -> Option<Folded>;
}
hook!(FoldHook<T: Fold>: Folder = |op, ctx| T::wrap(op).fold(ctx));

/// The rewrites toward the canonical form of an op with `hasCanonicalizer` or `hasCanonicalizeMethod`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCanonicalizer` or `hasCanonicalizeMethod`, so it needs the hook `Canonicalize`",
    label = "no `impl Canonicalize for {Self}`",
    note = "implement `fn canonicalize(self, rw: &mut Rewriter) -> Option<()>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait Canonicalize: Concrete<Base = Op> {
    /// Takes one step, or changes nothing and gives `None`. New ops go before this one.
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()>;
}
hook!(CanonicalizeHook<T: Canonicalize>: Canonicalizer = |op, rw| T::wrap(op).canonicalize(rw));

/// How a dialect with `hasConstantMaterializer` makes ops of the attributes that its ops fold to.
#[diagnostic::on_unimplemented(
    message = "the dialect sets `hasConstantMaterializer`, so `{Self}` needs the hook `MaterializeConstant`",
    label = "no `impl MaterializeConstant for {Self}`",
    note = "implement `fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait MaterializeConstant {
    /// Makes a `ConstantLike` op with one result of type `ty`. With `None`, the fold is given up.
    fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op>;
}
hook!(MaterializeConstantHook<T: MaterializeConstant>: Materializer = T::materialize_constant);

/// The canonical patterns of a dialect with `hasCanonicalizer` that belong to no one op.
#[diagnostic::on_unimplemented(
    message = "the dialect sets `hasCanonicalizer`, so `{Self}` needs the hook `CanonicalPatterns`",
    label = "no `impl CanonicalPatterns for {Self}`",
    note = "implement `fn canonical_patterns(patterns: &mut Patterns)`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait CanonicalPatterns {
    /// Adds them.
    fn canonical_patterns(patterns: &mut Patterns);
}
hook!(CanonicalPatternsHook<T: CanonicalPatterns>: fn(&mut Patterns) = T::canonical_patterns);

/// The C++ of a `NativeCodeCall` that has no translation.
#[diagnostic::on_unimplemented(
    message = "`{Self}` stands for the C++ of a `NativeCodeCall`, so it needs the hook `NativeCall`",
    label = "no `impl NativeCall for {Self}`",
    note = "implement `fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound>`",
    note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
)]
pub trait NativeCall {
    /// What the code gives, or `None` if the rule does not apply. `$_self`, if there is one, is the first argument.
    ///
    /// In a source pattern, the only argument is the op to match, and the answer is a list of what it binds.
    fn call(rw: &mut Rewriter, arguments: &[Bound]) -> Option<Bound>;
}
hook!(NativeCallHook<T: NativeCall>: Native = T::call);
