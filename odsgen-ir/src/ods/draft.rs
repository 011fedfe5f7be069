//! Ops that are described but not yet made: what generated builders fill in.

use std::marker::PhantomData;
use std::mem;

use smallvec::SmallVec;

use super::segments::sizes_attr;
use super::{
    Arity, Concrete, Deduction, Evaluate, Group, ImplicitTerminator, Literal, OpChecks, OpDef, Part, Sizing,
    Val, part_type,
};
use crate::context::implied;
use crate::{Block, Builder, Context, Op, OpState, Region, Result, Type, Value};

/// Something that a [`Builder`] can make: the draft of an op, or the arguments of a builder in a definition.
pub trait Build {
    /// The handle of what is made.
    type Output;

    /// Makes it at the builder's insertion point.
    fn build(self, b: &mut Builder) -> Result<Self::Output>;
}

impl Builder<'_> {
    /// Makes an op at the insertion point, as in `b.create(AddIOp::build(lhs, rhs))`. It is not verified.
    ///
    /// # Panics
    /// Where [`Self::try_create`] fails.
    #[track_caller]
    pub fn create<D: Build>(&mut self, draft: D) -> D::Output {
        match draft.build(self) {
            Ok(made) => made,
            Err(error) => panic!("{error}"),
        }
    }

    /// Makes an op at the insertion point. Fails, and leaves nothing behind, if its result types are to be
    /// inferred and cannot be, or if groups that must be equally long are not.
    pub fn try_create<D: Build>(&mut self, draft: D) -> Result<D::Output> {
        draft.build(self)
    }

    /// Appends a block to a region and fills it through `body`, which gets the block's arguments. If the
    /// region's op has an implicit terminator and `body` made none, it is added.
    pub fn fill_region<R>(
        &mut self,
        region: Region,
        arguments: &[Type],
        body: impl FnOnce(&mut Builder, &[Value]) -> R,
    ) -> R {
        let loc = self.loc();
        let block = self.append_block(region, arguments);
        let arguments = SmallVec::<[Value; 8]>::from_slice(block.arguments(self));
        let made = self.at_end_of(block, |b| body(b, &arguments));
        if let Some(def) = region.parent_op(self).and_then(|op| op.def(self)) {
            def.ensure_terminator(self, region, loc);
        }
        made
    }
}

/// The parts of an op of type `T`, owned, so that it can be drafted from borrowed IR.
#[must_use = "a draft does nothing until it is given to `Builder::create`"]
pub struct Draft<T> {
    parts: Parts,
    op: PhantomData<T>,
}

/// Kept apart from `T`, so that users do not compile its logic again for each op.
struct Parts {
    def: &'static OpDef,
    operands: Grouped<Value>,
    result_types: Grouped<Type>,
    successors: SmallVec<[Block; 4]>,
    values: SmallVec<[(usize, Literal); 1]>,
    variadic_regions: usize,
}

/// A flat list, with the size of each group in it.
struct Grouped<T> {
    items: SmallVec<[T; 4]>,
    sizes: SmallVec<[i32; 4]>,
}

impl<T: Copy> Grouped<T> {
    #[inline]
    fn new(groups: usize) -> Self {
        Self { items: SmallVec::new(), sizes: SmallVec::from_elem(0, groups) }
    }

    #[inline]
    fn set(&mut self, index: usize, items: &[T]) {
        let start = self.sizes[..index].iter().sum::<i32>() as usize;
        let old = mem::replace(&mut self.sizes[index], items.len() as i32) as usize;
        if old > 0 {
            self.items.drain(start..start + old);
        }
        match *items {
            [] => {}
            [only] if start == self.items.len() => self.items.push(only),
            _ => self.items.insert_from_slice(start, items),
        }
    }

    fn is_even(&self, groups: &[Group]) -> bool {
        let mut open = groups.iter().zip(&self.sizes).filter(|(group, _)| group.arity != Arity::One);
        open.next().is_none_or(|(_, first)| open.all(|(_, size)| size == first))
    }
}

#[doc(hidden)]
impl<T> Draft<T> {
    #[inline]
    pub fn empty() -> Self
    where
        T: super::OpHandle,
    {
        Self::new(T::DEF)
    }

    #[inline]
    pub(crate) fn new(def: &'static OpDef) -> Self {
        let (operands, result_types) = (Grouped::new(def.operands.len()), Grouped::new(def.results.len()));
        let (successors, values, variadic_regions) = Default::default();
        Self {
            parts: Parts { def, operands, result_types, successors, values, variadic_regions },
            op: PhantomData,
        }
    }

    #[inline]
    pub fn operand(self, index: usize, value: Value) -> Self {
        self.operands(index, &[value])
    }

    #[inline]
    pub fn operands(mut self, index: usize, values: &[Value]) -> Self {
        self.parts.operands.set(index, values);
        self
    }

    pub fn nested_operands(mut self, index: usize, lists: &[&[Value]]) -> Self {
        if let Arity::Nested(slot) = self.parts.def.operands[index].arity {
            let sizes: Vec<_> = lists.iter().map(|list| list.len() as i32).collect();
            self = self.value(slot, &sizes[..]);
        }
        self.operands(index, &lists.concat())
    }

    #[inline]
    pub fn result_type(self, index: usize, ty: impl Into<Type>) -> Self {
        self.result_types(index, &[ty.into()])
    }

    #[inline]
    pub fn result_types(mut self, index: usize, types: &[Type]) -> Self {
        self.parts.result_types.set(index, types);
        self
    }

    #[inline]
    pub fn successor(self, index: usize, block: Block) -> Self {
        self.successors(index, &[block])
    }

    #[inline]
    pub fn successors(mut self, index: usize, blocks: &[Block]) -> Self {
        self.parts.successors.insert_from_slice(index, blocks);
        self
    }

    #[inline]
    pub fn value(mut self, index: usize, value: impl Into<Literal>) -> Self {
        self.parts.values.push((index, value.into()));
        self
    }

    #[inline]
    pub fn variadic_regions(mut self, count: usize) -> Self {
        self.parts.variadic_regions = count;
        self
    }
}

impl<T: Concrete<Base = Op>> Build for Draft<T> {
    type Output = T;

    #[inline]
    fn build(mut self, b: &mut Builder) -> Result<T> {
        self.parts.insert(b).map(T::wrap)
    }
}

impl Draft<Op> {
    /// Makes an op that is known by its descriptor alone.
    pub(crate) fn insert(mut self, b: &mut Builder) -> Result<Op> {
        self.parts.insert(b)
    }
}

impl Parts {
    fn insert(&mut self, b: &mut Builder) -> Result<Op> {
        let def = self.def;
        let mut state = OpState::of(def, b.loc());
        mem::swap(&mut state.operands, &mut self.operands.items);
        mem::swap(&mut state.result_types, &mut self.result_types.items);
        mem::swap(&mut state.successors, &mut self.successors);
        for (index, value) in self.values.drain(..) {
            state.slots[index] = super::access::slot_attr(b, def, index, value);
        }
        let mut is_even = true;
        match def.operand_sizing {
            Sizing::Slot(slot) => state.slots[slot] = Some(sizes_attr(b, &self.operands.sizes)),
            Sizing::Even => is_even &= self.operands.is_even(def.operands),
        }
        match def.result_sizing {
            Sizing::Slot(slot) => state.slots[slot] = Some(sizes_attr(b, &self.result_types.sizes)),
            Sizing::Even => is_even &= self.result_types.is_even(def.results),
        }
        let fixed_regions = def.regions.iter().filter(|group| group.arity == Arity::One).count();
        if let Some(implied) = implied(def) {
            (implied.complete_draft)(b, &mut state)?;
        }
        for _ in state.regions.len()..fixed_regions + self.variadic_regions {
            state.regions.push(Region::new(b));
        }
        let op = b.insert(&state);
        let finished = match () {
            () if !is_even => Err(op.error(b, "needs variadic groups of one length")),
            () if !def.deductions.is_empty() => deduce_results(b, def, op),
            () if def.hooks.infer.is_some() && op.results(b).is_empty() => def.infer_results(b, op),
            () => Ok(()),
        };
        finished.map(|()| op).inspect_err(|_| op.erase(b))
    }
}

fn deduce_results(ctx: &mut Context, def: &OpDef, op: Op) -> Result<()> {
    let mut types = SmallVec::<[Type; 2]>::new();
    for index in 0..def.deductions.len() {
        let ty = deduce(ctx, def, op, index);
        types.push(ty.ok_or_else(|| op.error(ctx, "has operands from which no result type follows"))?);
    }
    op.set_result_types(ctx, &types);
    Ok(())
}

/// The generator picks deductions that do not go round in a circle.
fn deduce(ctx: &Context, def: &OpDef, op: Op, index: usize) -> Option<Type> {
    let type_of = |part| match part {
        Part::Result(other) => deduce(ctx, def, op, other),
        _ => part_type(ctx, op, part),
    };
    match def.deductions[index] {
        Deduction::Fixed(ty) => ty.build_type(ctx, Val::Null),
        Deduction::Same(from) => type_of(from),
        Deduction::Elements(from) => type_of(from)?.element_type(ctx),
        Deduction::Transform(from, transform) => transform.build_type(ctx, Val::Type(type_of(from)?)),
    }
}
