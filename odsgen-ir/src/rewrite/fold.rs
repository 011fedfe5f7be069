//! Folding: what an op comes to without new ops, other than constants.

use smallvec::{SmallVec, smallvec};

use crate::interfaces::DynCastLike;
use crate::ods::{Build, Flags, Handle};
use crate::{Attr, Builder, Context, InsertionPoint, Op, Type, Value};

/// What one result folds to.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FoldResult {
    /// A value that exists.
    Value(Value),
    /// A constant, for the op's dialect to make.
    Attr(Attr),
}

/// What an op folds to. It converts from a [`Value`] or an [`Attr`], and collects from several.
pub struct Folded(Outcome);

enum Outcome {
    Results(SmallVec<[FoldResult; 2]>),
    Update(Box<dyn FnOnce(&mut Context)>),
}

impl Folded {
    /// The op stays, and `change` simplifies it in place. It is then folded again, so it must get simpler.
    pub fn update(change: impl FnOnce(&mut Context) + 'static) -> Folded {
        Folded(Outcome::Update(Box::new(change)))
    }
}

impl FoldResult {
    fn as_attr(self) -> Option<Attr> {
        if let Self::Attr(attr) = self { Some(attr) } else { None }
    }
}

impl From<Value> for FoldResult {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl<T: Handle<Base = Attr>> From<T> for FoldResult {
    fn from(attr: T) -> Self {
        Self::Attr(attr.base())
    }
}

impl Context {
    /// Runs `body` with [`Value::constant`] giving these attributes for these values. The IR does not change.
    pub fn assuming<R>(
        &mut self,
        constants: impl IntoIterator<Item = (Value, Attr)>,
        body: impl FnOnce(&Context) -> R,
    ) -> R {
        self.assumed.extend(constants);
        let result = body(self);
        self.assumed.clear();
        result
    }
}

impl Op {
    /// What each result would fold to if the operands had these constant values. The IR does not change, so an
    /// op that could only be simplified in place gives `None`.
    pub fn fold_with(
        self,
        ctx: &mut Context,
        operands: &[Option<Attr>],
    ) -> Option<SmallVec<[FoldResult; 2]>> {
        if let Some(value) = self.constant_value(ctx) {
            return Some(smallvec![value.into()]);
        }
        let known =
            self.operands(ctx).iter().zip(operands).filter_map(|(&value, attr)| Some((value, (*attr)?)));
        let known: SmallVec<[_; 4]> = known.collect();
        ctx.assuming(known, |ctx| {
            let results = |folded: Folded| match folded.0 {
                Outcome::Results(results) if results.len() == self.results(ctx).len() => Some(results),
                _ => None,
            };
            let by_hook = self.def(ctx)?.hooks.fold.and_then(|fold| results(fold(self, ctx)?));
            by_hook.or_else(|| results(fold_by_traits(self, ctx)?))
        })
    }
}

impl<T: Into<FoldResult>> From<T> for Folded {
    fn from(result: T) -> Self {
        Folded(Outcome::Results(smallvec![result.into()]))
    }
}

impl<T: Into<FoldResult>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Folded(Outcome::Results(results.into_iter().map(T::into).collect()))
    }
}

/// What folding did to an op.
pub(super) enum Step {
    Updated,
    Replaced(SmallVec<[Value; 2]>),
}

/// How often an op is simplified in place before [`Builder::fold_op`] takes it as it is.
const MAX_UPDATES: usize = 1000;

impl Builder<'_> {
    /// Makes an op of one result, and gives what it folds to. If that is another value, the op is not kept.
    ///
    /// # Panics
    /// Where [`Self::create`] does, or if the op has not exactly one result.
    #[track_caller]
    pub fn create_or_fold<D: Build<Output: Handle<Base = Op>>>(&mut self, draft: D) -> Value {
        let op = self.create(draft).base();
        assert!(op.results(self).len() == 1, "`{}` has not one result: use `fold_op`", op.name(self));
        self.fold_op(op)[0]
    }

    /// Folds an op as far as it goes, and gives its results or the values that have replaced them.
    pub fn fold_op(&mut self, op: impl Handle<Base = Op>) -> SmallVec<[Value; 2]> {
        let op = op.base();
        for _ in 0..MAX_UPDATES {
            match self.fold_once(op) {
                Some(Step::Replaced(values)) => return values,
                Some(Step::Updated) => {}
                None => break,
            }
        }
        SmallVec::from_slice(op.results(self))
    }

    /// Makes the op that a dialect has for a constant, if it has one.
    pub fn materialize_constant(
        &mut self,
        dialect: &str,
        value: impl Into<Attr>,
        ty: impl Into<Type>,
    ) -> Option<Value> {
        let (value, ty) = (value.into(), ty.into());
        let mut parts = self.dialects().iter().filter(|part| part.name == dialect);
        let materialize = parts.find_map(|part| part.hooks.materialize_constant)?;
        materialize(self, value, ty)?.results(self).first().copied()
    }

    pub(super) fn fold_once(&mut self, op: Op) -> Option<Step> {
        let def = op.def(self).filter(|def| !def.flags.has(Flags::CONSTANT_LIKE))?;
        if def.flags.has(Flags::COMMUTATIVE) && move_constants_right(op, self) {
            return Some(Step::Updated);
        }
        let by_hook = def.hooks.fold.and_then(|fold| fold(op, self));
        by_hook.and_then(|it| self.take(op, it)).or_else(|| self.take(op, fold_by_traits(op, self)?))
    }

    fn take(&mut self, op: Op, folded: Folded) -> Option<Step> {
        match folded.0 {
            Outcome::Update(change) => {
                change(self);
                Some(Step::Updated)
            }
            Outcome::Results(results) => {
                let values = self.values_of(op, &results)?;
                self.replace_op(op, &values);
                Some(Step::Replaced(values))
            }
        }
    }

    /// `None`, with nothing left behind, unless each result has a stand-in of its type.
    fn values_of(&mut self, op: Op, results: &[FoldResult]) -> Option<SmallVec<[Value; 2]>> {
        // An op can be its own operand in a graph region.
        let fits = |(result, ty): (&FoldResult, Type)| match *result {
            FoldResult::Value(value) => value.ty(self) == ty && value.defining_op(self) != Some(op),
            FoldResult::Attr(_) => true,
        };
        if results.len() != op.results(self).len() || !results.iter().zip(op.result_types(self)).all(fits) {
            return None;
        }
        let dialect = op.def(self)?.dialect();
        let point = op.parent_block(self).map_or(InsertionPoint::Nowhere, |_| InsertionPoint::Before(op));
        let mut made = SmallVec::<[Op; 2]>::new();
        let values = self.at(point, |b| {
            b.set_loc(op.loc(b));
            let value_of = |(index, result): (usize, &FoldResult)| match *result {
                FoldResult::Value(value) => Some(value),
                FoldResult::Attr(attr) => {
                    let ty = op.result(b, index).ty(b);
                    let value = b.materialize_constant(dialect, attr, ty)?;
                    made.extend(value.defining_op(b));
                    (value.ty(b) == ty).then_some(value)
                }
            };
            results.iter().enumerate().map(value_of).collect::<Option<_>>()
        });
        if values.is_none() {
            made.into_iter().for_each(|constant| constant.erase(self));
        }
        values
    }
}

fn move_constants_right(op: Op, ctx: &mut Context) -> bool {
    let is_constant = |value: &Value| value.constant(ctx).is_some();
    if op.operands(ctx).is_sorted_by_key(is_constant) {
        return false;
    }
    let mut operands = SmallVec::<[Value; 4]>::from_slice(op.operands(ctx));
    operands.sort_by_key(is_constant);
    op.set_operands(ctx, &operands);
    true
}

fn fold_by_traits(op: Op, ctx: &Context) -> Option<Folded> {
    let operands = op.operands(ctx);
    let same_inner = || {
        let inner = operands.first()?.defining_op(ctx)?;
        (inner.kind(ctx) == op.kind(ctx) && inner.slots(ctx) == op.slots(ctx)).then_some(inner)
    };
    match *operands {
        [] => None,
        [only] if op.has_flag(ctx, Flags::IDEMPOTENT) => same_inner().map(|_| only.into()),
        [first, second] if first == second && op.has_flag(ctx, Flags::IDEMPOTENT) => Some(first.into()),
        [_] if op.has_flag(ctx, Flags::INVOLUTION) => Some(same_inner()?.operand(ctx, 0).into()),
        _ => (op.operand_types(ctx).eq(op.result_types(ctx)) && op.is::<DynCastLike>(ctx))
            .then(|| operands.iter().copied().collect()),
    }
}

impl Op {
    /// What a `ConstantLike` op folds to. One that has no folder gives its attribute `value`, or its only one.
    #[inline]
    pub fn constant_value(self, ctx: &Context) -> Option<Attr> {
        let def = self.def(ctx).filter(|def| def.flags.has(Flags::CONSTANT_LIKE))?;
        match (def.hooks.fold, self.slots(ctx)) {
            (None, &[only]) => only,
            (None, slots) => slots[def.slot_index("value")?],
            (Some(fold), _) => match fold(self, ctx)?.0 {
                Outcome::Results(results) => results.first()?.as_attr(),
                Outcome::Update(_) => None,
            },
        }
    }
}

impl Value {
    /// The attribute that it is, if a `ConstantLike` op defines it.
    #[inline]
    pub fn constant(self, ctx: &Context) -> Option<Attr> {
        ctx.assumed.get(&self).copied().or_else(|| self.defining_op(ctx)?.constant_value(ctx))
    }

    /// Like [`Self::constant`], but for a splat the value of its elements.
    pub fn constant_scalar(self, ctx: &Context) -> Option<Attr> {
        let attr = self.constant(ctx)?;
        attr.as_dense_elements(ctx).map_or(Some(attr), |elements| elements.splat_value(ctx))
    }

    /// The integer that it is, if it is a constant one that fits.
    pub fn constant_i64(self, ctx: &Context) -> Option<i64> {
        self.constant(ctx)?.as_i64(ctx)
    }
}
