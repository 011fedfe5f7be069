//! Which ops a conversion may leave.

use odsgen_ir::prelude::*;
use rustc_hash::FxHashMap;

use super::{Filter, TypeConverter};

/// Says which ops are legal, which are illegal, and leaves the rest open.
///
/// The latest rule for an op's own kind decides, then that for its dialect, then [`Self::others_legal_if`].
#[derive(Default)]
pub struct Target<'c> {
    ops: Vec<(IsKind, Verdict<'c>)>,
    dialects: FxHashMap<String, Verdict<'c>>,
    others: Option<Verdict<'c>>,
    opaque: Vec<Box<Filter<'c>>>,
}

enum Verdict<'c> {
    Always(bool),
    If(Box<Test<'c>>),
}

impl Verdict<'_> {
    fn on(&self, op: Op, ctx: &Context, types: &TypeConverter) -> bool {
        match self {
            Self::Always(is_legal) => *is_legal,
            Self::If(test) => test(op, ctx, types),
        }
    }
}

type IsKind = fn(Op, &Context) -> bool;
type Test<'c> = dyn Fn(Op, &Context, &TypeConverter) -> bool + 'c;

impl<'c> Target<'c> {
    /// A target that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each op that is a `T`, which is a generated op or the handle of an interface, is legal.
    pub fn legal<T: Handle<Base = Op>>(mut self) -> Self {
        self.ops.push((Op::is::<T>, Verdict::Always(true)));
        self
    }

    /// Each `T` is illegal.
    pub fn illegal<T: Handle<Base = Op>>(mut self) -> Self {
        self.ops.push((Op::is::<T>, Verdict::Always(false)));
        self
    }

    /// A `T` is legal if it passes a test, and else illegal.
    pub fn legal_if<T: Handle<Base = Op>>(
        mut self,
        test: impl Fn(T, &Context, &TypeConverter) -> bool + 'c,
    ) -> Self {
        let verdict =
            Verdict::If(Box::new(move |op, ctx, types| op.cast(ctx).is_some_and(|op| test(op, ctx, types))));
        self.ops.push((Op::is::<T>, verdict));
        self
    }

    /// The ops of these dialects are legal.
    pub fn legal_dialects(mut self, names: &[&str]) -> Self {
        self.dialects.extend(names.iter().map(|&name| (name.to_owned(), Verdict::Always(true))));
        self
    }

    /// The ops of these dialects are illegal.
    pub fn illegal_dialects(mut self, names: &[&str]) -> Self {
        self.dialects.extend(names.iter().map(|&name| (name.to_owned(), Verdict::Always(false))));
        self
    }

    /// An op of a dialect is legal if it passes a test, and else illegal.
    pub fn dialect_legal_if(
        mut self,
        name: &str,
        test: impl Fn(Op, &Context, &TypeConverter) -> bool + 'c,
    ) -> Self {
        self.dialects.insert(name.to_owned(), Verdict::If(Box::new(test)));
        self
    }

    /// An op that no other rule covers is legal if it passes a test, and else illegal.
    pub fn others_legal_if(mut self, test: impl Fn(Op, &Context, &TypeConverter) -> bool + 'c) -> Self {
        self.others = Some(Verdict::If(Box::new(test)));
        self
    }

    /// A `T` that passes a test is left as it is, with all inside it.
    pub fn recursively_legal_if<T: Handle<Base = Op>>(
        mut self,
        test: impl Fn(T, &Context) -> bool + 'c,
    ) -> Self {
        self.opaque.push(Box::new(move |op, ctx| op.cast(ctx).is_some_and(|op| test(op, ctx))));
        self
    }

    pub(super) fn is_opaque(&self, op: Op, ctx: &Context) -> bool {
        self.opaque.iter().any(|test| test(op, ctx))
    }

    /// Whether an op is one to leave as it is, or is inside one.
    pub(super) fn shelters(&self, op: Op, ctx: &Context) -> bool {
        !self.opaque.is_empty() && op.ancestors(ctx).any(|it| self.is_opaque(it, ctx))
    }

    fn for_kind(&self, op: Op, ctx: &Context) -> Option<&Verdict<'c>> {
        self.ops.iter().rfind(|(is_kind, _)| is_kind(op, ctx)).map(|it| &it.1)
    }

    fn verdict(&self, op: Op, ctx: &Context) -> Option<&Verdict<'c>> {
        self.for_kind(op, ctx).or_else(|| self.dialects.get(op.dialect(ctx))).or(self.others.as_ref())
    }

    /// Whether an op is legal, if a rule says.
    pub(super) fn is_legal(&self, op: Op, ctx: &Context, types: &TypeConverter) -> Option<bool> {
        self.verdict(op, ctx).map(|verdict| verdict.on(op, ctx, types))
    }

    /// Whether there is a rule for the op's own kind.
    pub(super) fn names(&self, op: Op, ctx: &Context) -> bool {
        self.for_kind(op, ctx).is_some()
    }

    /// Whether no op of this kind is legal.
    pub(super) fn forbids(&self, op: Op, ctx: &Context) -> bool {
        matches!(self.verdict(op, ctx), Some(Verdict::Always(false)))
    }
}
