//! The rewriter of conversion patterns, which keeps types consistent with casts.

use std::ops::{Deref, DerefMut};

use odsgen_ir::builtin::UnrealizedConversionCastOp;
use odsgen_ir::prelude::*;
use odsgen_ir::rewrite::Rule;
use rustc_hash::{FxHashMap, FxHashSet};

use super::TypeConverter;

/// The casts that a conversion has made.
#[derive(Default)]
pub(super) struct Casts {
    pub(super) all: FxHashSet<Op>,
    /// For a value that is not converted itself, the cast that gives its converted form.
    of_values: FxHashMap<Value, Op>,
}

/// A [`Rewriter`] whose replacements may have other types than what they replace.
pub struct ConversionRewriter<'r> {
    pub(super) builder: Builder<'r>,
    pub(super) types: &'r TypeConverter<'r>,
    pub(super) casts: &'r mut Casts,
    /// Why the pattern does not apply, if it has said so.
    pub(super) refusal: Option<String>,
}

impl<'r> Deref for ConversionRewriter<'r> {
    type Target = Builder<'r>;

    fn deref(&self) -> &Builder<'r> {
        &self.builder
    }
}

impl DerefMut for ConversionRewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// The first place at which a value is defined.
pub(super) fn point_after(ctx: &Context, value: Value) -> InsertionPoint {
    match value.def(ctx) {
        ValueDef::Result(op, _) if op.parent_block(ctx).is_none() => InsertionPoint::Nowhere,
        ValueDef::Result(op, _) => InsertionPoint::after(ctx, op),
        ValueDef::Argument(block, _) => InsertionPoint::start(ctx, block),
    }
}

/// Through `DerefMut`, the borrow checker would refuse an argument that reads the rewriter.
impl ConversionRewriter<'_> {
    /// As [`Builder::create`].
    #[track_caller]
    pub fn create<D: Build>(&mut self, draft: D) -> D::Output {
        self.builder.create(draft)
    }

    /// As [`Builder::try_create`].
    pub fn try_create<D: Build>(&mut self, draft: D) -> Result<D::Output> {
        self.builder.try_create(draft)
    }

    /// As [`Builder::create_or_fold`].
    #[track_caller]
    pub fn create_or_fold<D: Build<Output: Handle<Base = Op>>>(&mut self, draft: D) -> Value {
        self.builder.create_or_fold(draft)
    }
}

impl<'r> ConversionRewriter<'r> {
    /// The type converter of the conversion.
    pub fn types(&self) -> &'r TypeConverter<'r> {
        self.types
    }

    /// What the type of a value becomes, if that is one type.
    pub fn converted_type(&self, value: Value) -> Option<Type> {
        self.types.convert_one(self, value.ty(self))
    }

    /// Gives `None`, for a pattern to return, and keeps the reason for the error if the op stays illegal.
    pub fn refuse<T>(&mut self, reason: impl Into<String>) -> Option<T> {
        self.refusal = Some(reason.into());
        None
    }

    /// The values that stand for a value after conversion.
    pub fn values(&mut self, value: Value) -> Vec<Value> {
        let types = self.types.convert(self, value.ty(self));
        match *types {
            [] => return Vec::new(),
            [only] if only == value.ty(self) => return vec![value],
            _ => {}
        }
        let undoes = |cast: &Op| {
            self.casts.all.contains(cast)
                && cast.results(self).len() == 1
                && cast.operand_types(self).eq(types.iter().copied())
        };
        if let Some(cast) = value.defining_op(self).filter(undoes) {
            return cast.operands(self).to_vec();
        }
        let is_intact = |cast: &Op| !cast.is_erased(self) && cast.operands(self) == [value];
        let cast = self.casts.of_values.get(&value).copied().filter(is_intact);
        let cast =
            cast.unwrap_or_else(|| self.cast(point_after(self, value), value.loc(self), &[value], &types));
        self.casts.of_values.insert(value, cast);
        cast.results(self).to_vec()
    }

    pub(super) fn cast(&mut self, point: InsertionPoint, loc: Loc, inputs: &[Value], types: &[Type]) -> Op {
        let cast = self.builder.at(point, |b| {
            b.set_loc(loc);
            *UnrealizedConversionCastOp::create(b, inputs, types)
        });
        self.casts.all.insert(cast);
        cast
    }

    /// Makes the users of `old` use `new`, through a cast at `point` if the types differ.
    fn replace_value(&mut self, old: Value, new: &[Value], point: InsertionPoint) {
        let new = match *new {
            _ if old.is_unused(self) => return,
            [only] if only.ty(self) == old.ty(self) => only,
            _ => self.cast(point, old.loc(self), new, &[old.ty(self)]).result(self, 0),
        };
        old.replace_all_uses_with(self, new);
    }

    /// Replaces each result of an op by any number of values, and erases the op.
    #[track_caller]
    pub fn replace_op_with_many(&mut self, op: impl Handle<Base = Op>, values: &[impl AsRef<[Value]>]) {
        let op = op.base();
        assert_eq!(op.results(self).len(), values.len(), "each result needs one replacement");
        for (index, new) in values.iter().enumerate() {
            let sources = new.as_ref().iter().filter_map(|value| value.defining_op(self));
            let beside = sources.filter(|source| source.parent_block(self) == op.parent_block(self));
            let last =
                beside.fold(op, |last, source| if last.is_before(self, source) { source } else { last });
            let point =
                if last == op { InsertionPoint::Before(op) } else { InsertionPoint::after(self, last) };
            self.replace_value(op.result(self, index), new.as_ref(), point);
        }
        self.erase_op(op);
    }

    /// Replaces each result of an op by the value in the same position, and erases the op.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Handle<Base = Op>, values: &[Value]) {
        self.replace_op_with_many(op, values.as_chunks::<1>().0);
    }

    /// Replaces an op by the results of another. If they are not as many, each result takes as many as its type
    /// becomes.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: impl Handle<Base = Op>, other: impl Handle<Base = Op>) {
        let values = other.base().results(self).to_vec();
        let lists = self.distribute(op.base().results(self), &values);
        self.replace_op_with_many(op, &lists);
    }

    /// Makes an op at the insertion point, and [replaces](Self::replace_op_with) `op` by its results.
    #[track_caller]
    pub fn replace_op_with_new<D>(&mut self, op: impl Handle<Base = Op>, draft: D) -> D::Output
    where
        D: Build<Output: Handle<Base = Op>>,
    {
        let made = self.create(draft);
        self.replace_op_with(op, made);
        made
    }

    /// Divides `new` among `old`: by the converted types if their count fits, and else one each.
    #[track_caller]
    fn distribute<'v>(&self, old: &[Value], mut new: &'v [Value]) -> Vec<&'v [Value]> {
        let counts: Vec<_> = old.iter().map(|value| self.types.convert(self, value.ty(self)).len()).collect();
        let fits = counts.iter().sum::<usize>() == new.len();
        assert!(fits || old.len() == new.len(), "{} value(s) cannot stand for {}", new.len(), old.len());
        counts.into_iter().filter_map(|count| new.split_off(..if fits { count } else { 1 })).collect()
    }

    /// Moves the ops of a block to the insertion point, with `arguments` for its own, and erases the block.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, arguments: &[Value]) {
        let old = block.arguments(self).to_vec();
        for (&old, new) in old.iter().zip(self.distribute(&old, arguments)) {
            self.replace_value(old, new, self.insertion_point());
        }
        self.builder.inline_block(block, &old);
    }

    /// Like [`Self::inline_block`], but erases the block's terminator and gives its operands, converted.
    #[track_caller]
    pub fn inline_body(&mut self, block: Block, arguments: &[Value]) -> Vec<Value> {
        let terminator = block.terminator(self);
        self.inline_block(block, arguments);
        let Some(terminator) = terminator else { return Vec::new() };
        let yielded = terminator.operands(self).to_vec();
        terminator.erase(self);
        yielded.into_iter().flat_map(|value| self.values(value)).collect()
    }

    /// [Inlines](Self::inline_block) a block at the end of another, whose terminator should be gone.
    #[track_caller]
    pub fn merge_blocks(&mut self, block: Block, into: Block, arguments: &[Value]) {
        let point = Some(self.insertion_point()).filter(|&point| point != InsertionPoint::End(block));
        self.set_insertion_point(InsertionPoint::End(into));
        self.inline_block(block, arguments);
        self.set_insertion_point(point.unwrap_or(InsertionPoint::End(into)));
    }

    /// The state of an op like this one, with one converted value for each operand and with no successor.
    pub(super) fn converted_state(&mut self, op: Op) -> Option<OpState> {
        let mut state = op.to_state(self);
        state.successors.clear();
        for (index, operand) in state.operands.iter_mut().enumerate() {
            *operand = match self.values(*operand)[..] {
                [only] => only,
                ref many => {
                    return self.refuse(format!("operand #{index} becomes {} values, not one", many.len()));
                }
            };
        }
        Some(state)
    }

    /// Applies a rule to a converted copy of an op, and replaces the op by what replaces the copy.
    pub(super) fn apply_converted(&mut self, rule: &Rule, op: Op) -> Option<()> {
        let mut state = self.converted_state(op)?;
        state.result_types =
            op.results(self).iter().map(|&result| self.converted_type(result)).collect::<Option<_>>()?;
        let copy = self.insert(state);
        let results = copy.results(self).to_vec();
        let user = self.cast(InsertionPoint::Nowhere, self.loc(), &results, &[]);
        let outcome = rule.apply(copy, &mut Builder::before(self, copy));
        let values = user.operands(self).to_vec();
        user.erase(self);
        match outcome {
            Some(()) => self.replace_op(op, &values),
            None => copy.erase(self),
        }
        outcome
    }
}
