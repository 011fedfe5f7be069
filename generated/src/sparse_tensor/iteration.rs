//! Iteration spaces, and the loops over them.
//!
//! A loop's block takes the carried values, then the coordinates that it uses, and then the iterators.

use std::collections::HashSet;

use odsgen_ir::prelude::*;

use super::regions::{check_carried, yielded};
use super::{
    CoIterateOp, ExtractIterSpaceOp, ExtractValOp, IterSpaceType, IterateOp, IteratorType, LevelType,
    SparseTensorType, YieldOp,
};

/// A set of levels or of iteration spaces, which an attribute holds as one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct BitSet(pub u64);

impl BitSet {
    pub const CAPACITY: usize = u64::BITS as usize;

    /// Integers of any signedness are allowed, so the typed accessors will not do.
    fn read(ctx: &Context, attr: Attr) -> Self {
        let bits = attr.as_int(ctx).and_then(|int| int.to_i128());
        Self(bits.unwrap_or(0) as u64)
    }

    fn used_levels(ctx: &Context, op: Op) -> Self {
        op.attr(ctx, "crdUsedLvls").map_or(Self(0), |attr| Self::read(ctx, attr))
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// One more than the largest member.
    pub fn end(self) -> usize {
        Self::CAPACITY - self.0.leading_zeros() as usize
    }

    pub fn members(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.end()).filter(move |member| self.0 >> member & 1 == 1)
    }

    /// How many members are less than this one, if it is one.
    pub fn position(self, member: usize) -> Option<usize> {
        self.members().position(|other| other == member)
    }
}

impl IterSpaceType {
    /// The type of the iterators over it.
    pub fn iterator_type(self, ctx: &Context) -> IteratorType {
        IteratorType::get(ctx, self.encoding(ctx), self.lo_lvl(ctx), self.hi_lvl(ctx))
    }

    /// The types of the levels that it spans.
    pub fn levels(self, ctx: &Context) -> impl Iterator<Item = LevelType> {
        self.encoding(ctx).levels_in(ctx, self.lo_lvl(ctx)..self.hi_lvl(ctx))
    }

    #[track_caller]
    pub(super) fn of(ctx: &Context, space: Value) -> Self {
        space.ty(ctx).cast(ctx).expect("the value must be an iteration space")
    }
}

impl IteratorType {
    /// The type of the space that it runs over.
    pub fn iter_space_type(self, ctx: &Context) -> IterSpaceType {
        IterSpaceType::get(ctx, self.encoding(ctx), self.lo_lvl(ctx), self.hi_lvl(ctx))
    }
}

impl InferResultTypes for ExtractIterSpaceOp {
    fn infer_result_types(self, ctx: &Context) -> Result<Vec<Type>> {
        let (low, high) = (self.lo_lvl(ctx), self.hi_lvl(ctx));
        ensure!((0..high).contains(&low), self.error(ctx, format!("has no levels from {low} to {high}")));
        let encoding = SparseTensorType::of(ctx, self.tensor(ctx)).encoding;
        Ok(vec![*IterSpaceType::get(ctx, encoding, low as u64, high as u64)])
    }
}

impl Verify for ExtractIterSpaceOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (parent, first) = (self.parent_iter(ctx), self.lo_lvl(ctx) as u64);
        ensure!(
            parent.is_some() == (first > 0),
            self.error(ctx, "needs a parent iterator if it starts below level 0, and only then")
        );
        parent.map_or(Ok(()), |parent| check_iterator(ctx, *self, self.tensor(ctx), parent, first))
    }
}

impl Verify for ExtractValOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let levels = SparseTensorType::of(ctx, self.tensor(ctx)).encoding.lvl_rank(ctx);
        check_iterator(ctx, *self, self.tensor(ctx), self.iterator(ctx), levels as u64)
    }
}

/// Fails unless the iterator runs over the levels of `tensor` just before `end`.
fn check_iterator(ctx: &Context, op: Op, tensor: Value, iterator: Value, end: u64) -> Result<()> {
    let iterator: IteratorType = iterator.ty(ctx).cast(ctx).expect("the operand is an iterator");
    ensure!(
        iterator.encoding(ctx) == SparseTensorType::of(ctx, tensor).encoding,
        op.error(ctx, "needs an iterator with the encoding of the tensor")
    );
    ensure!(
        iterator.hi_lvl(ctx) == end,
        op.error(ctx, format!("needs an iterator whose last level is {}", end - 1))
    );
    Ok(())
}

/// The arguments of one block of a loop.
pub(super) struct Arguments<'c> {
    pub carried: &'c [Value],
    pub coordinates: &'c [Value],
    pub iterators: &'c [Value],
}

impl<'c> Arguments<'c> {
    pub fn of(ctx: &'c Context, op: Op, body: Region) -> Self {
        let split = |values: &'c [Value], count: usize| values.split_at(count.min(values.len()));
        let (carried, rest) = split(body.arguments(ctx), op.results(ctx).len());
        let (coordinates, iterators) = split(rest, BitSet::used_levels(ctx, op).count());
        Self { carried, coordinates, iterators }
    }
}

/// The checks on a loop over spaces of `levels` levels, and on the arguments of its blocks.
fn check_loop(
    ctx: &Context,
    op: Op,
    inits: &[Value],
    levels: usize,
    iterators: impl Iterator<Item = usize>,
) -> Result<()> {
    check_carried(ctx, op, "the initial values", inits)?;
    let used = BitSet::used_levels(ctx, op);
    ensure!(used.end() <= levels, op.error(ctx, format!("uses a coordinate beyond its {levels} level(s)")));
    for (&body, iterators) in op.regions(ctx).iter().zip(iterators) {
        let count = inits.len() + used.count() + iterators;
        ensure!(
            body.arguments(ctx).len() == count,
            op.error(
                ctx,
                format!("needs {count} block argument(s): carried values, coordinates and iterators")
            )
        );
        check_carried(ctx, op, "the carried arguments", Arguments::of(ctx, op, body).carried)?;
    }
    Ok(())
}

fn check_yields(ctx: &Context, op: Op) -> Result<()> {
    op.regions(ctx)
        .iter()
        .try_for_each(|&body| check_carried(ctx, op, "the yielded values", yielded(ctx, body)))
}

impl IterateOp {
    /// A loop that uses the coordinates of all levels of `space`. `body` gets the iterator, the coordinates and
    /// the carried values, and gives the next carried values.
    ///
    /// # Panics
    /// If `space` is no iteration space.
    pub fn with_body(
        b: &mut Builder,
        space: Value,
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value], &[Value]) -> Vec<Value>,
    ) -> Self {
        let ty = IterSpaceType::of(b, space);
        let used = BitSet((0..ty.space_dim(b).min(BitSet::CAPACITY)).map(|level| 1 << level).sum());
        let mut types: Vec<_> = inits.iter().map(|init| init.ty(b)).collect();
        let op = b.create(Self::build(&types, space, inits, used.0 as i64));
        types.extend(used.members().map(|_| Type::INDEX).chain([*ty.iterator_type(b)]));
        b.fill_region(op.region(b), &types, |b, arguments| {
            let (carried, rest) = arguments.split_at(inits.len());
            let next = body(b, rest[used.count()], &rest[..used.count()], carried);
            b.create(YieldOp::build(&next));
        });
        op
    }

    /// How many levels the space spans.
    pub fn space_dim(self, ctx: &Context) -> usize {
        IterSpaceType::of(ctx, self.iter_space(ctx)).space_dim(ctx)
    }

    /// The block argument that is the iterator.
    pub fn iterator(self, ctx: &Context) -> Value {
        Arguments::of(ctx, *self, self.region(ctx)).iterators[0]
    }

    /// The block arguments that are coordinates.
    pub fn crds(self, ctx: &Context) -> &[Value] {
        Arguments::of(ctx, *self, self.region(ctx)).coordinates
    }

    /// The coordinate in one of the space's levels, if the loop uses it.
    pub fn lvl_crd(self, ctx: &Context, level: usize) -> Option<Value> {
        Some(self.crds(ctx)[self.used_levels(ctx).position(level)?])
    }

    pub(super) fn used_levels(self, ctx: &Context) -> BitSet {
        BitSet::used_levels(ctx, *self)
    }
}

impl Verify for IterateOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_loop(ctx, *self, self.init_args(ctx), self.space_dim(ctx), [1].into_iter())?;
        let ty = IterSpaceType::of(ctx, self.iter_space(ctx)).iterator_type(ctx);
        ensure!(
            self.iterator(ctx).ty(ctx) == *ty,
            self.error(ctx, "needs its last block argument to be an iterator over its space")
        );
        Ok(())
    }
}

impl VerifyRegions for IterateOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        check_yields(ctx, *self)
    }
}

impl LoopLike for IterateOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        self.init_args(ctx)
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        Arguments::of(ctx, *self, self.region(ctx)).carried
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        yielded(ctx, self.region(ctx))
    }

    fn loop_results(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.results(ctx))
    }
}

impl RegionBranch for IterateOp {
    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: &mut dyn FnMut(Option<Region>, &[Value])) {
        to(Some(self.region(ctx)), self.region_iter_args(ctx));
        to(None, self.results(ctx));
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.init_args(ctx)
    }
}

impl CoIterateOp {
    /// How many levels the spaces span.
    pub fn space_dim(self, ctx: &Context) -> usize {
        self.iter_spaces(ctx).first().map_or(0, |&space| IterSpaceType::of(ctx, space).space_dim(ctx))
    }

    /// The positions of the spaces that have the coordinate when a case runs.
    pub fn region_defined_spaces(self, ctx: &Context, case: usize) -> impl Iterator<Item = usize> {
        self.case(ctx, case).members()
    }

    /// The carried values in a case.
    pub fn region_iter_args(self, ctx: &Context, case: usize) -> &[Value] {
        self.arguments(ctx, case).carried
    }

    /// The coordinates in a case.
    pub fn crds(self, ctx: &Context, case: usize) -> &[Value] {
        self.arguments(ctx, case).coordinates
    }

    /// The iterators in a case, one for each of [`Self::region_defined_spaces`].
    pub fn region_iterators(self, ctx: &Context, case: usize) -> &[Value] {
        self.arguments(ctx, case).iterators
    }

    /// The values that a case yields.
    pub fn yielded_values(self, ctx: &Context, case: usize) -> &[Value] {
        yielded(ctx, self.case_regions(ctx)[case])
    }

    /// The cases that need no space beyond those of this one, which is among them.
    pub fn sub_cases_of(self, ctx: &Context, case: usize) -> impl Iterator<Item = usize> {
        let spaces = self.case(ctx, case).0;
        (0..self.case_regions(ctx).len()).filter(move |&other| self.case(ctx, other).0 & !spaces == 0)
    }

    pub(super) fn case(self, ctx: &Context, case: usize) -> BitSet {
        BitSet::read(ctx, self.cases(ctx).attrs()[case])
    }

    pub(super) fn used_levels(self, ctx: &Context) -> BitSet {
        BitSet::used_levels(ctx, *self)
    }

    fn arguments(self, ctx: &Context, case: usize) -> Arguments<'_> {
        Arguments::of(ctx, *self, self.case_regions(ctx)[case])
    }
}

impl Verify for CoIterateOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (spaces, count) = (self.iter_spaces(ctx).len(), self.case_regions(ctx).len());
        ensure!(spaces > 0, self.error(ctx, "needs an iteration space"));
        ensure!(
            self.cases(ctx).len() == count,
            self.error(ctx, "needs one entry in `cases` for each region")
        );
        let (cases, mut seen) = ((0..count).map(|case| self.case(ctx, case)), HashSet::new());
        for (index, case) in cases.clone().enumerate() {
            ensure!(case.end() <= spaces, self.error(ctx, format!("lacks a space that case #{index} names")));
            ensure!(seen.insert(case), self.error(ctx, format!("repeats an earlier case as case #{index}")));
        }
        check_loop(ctx, *self, self.init_args(ctx), self.space_dim(ctx), cases.map(BitSet::count))
    }
}

impl VerifyRegions for CoIterateOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        check_yields(ctx, *self)
    }
}
