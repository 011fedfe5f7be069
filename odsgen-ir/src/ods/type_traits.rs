//! The traits that relate the types of an op's operands and results.

use std::mem::discriminant;

use super::{Deduction, OpDef, part_type};
use crate::{Context, DYNAMIC, Op, Result, Shape, Type, Value};

/// Whether two shapes have one rank, and the same extents wherever both are known.
pub fn shapes_are_compatible(one: &[i64], other: &[i64]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

/// The shape to which two shapes broadcast, aligned at their last dimensions.
pub fn broadcast_shape(one: &[i64], other: &[i64]) -> Option<Shape> {
    let (long, short) = if one.len() < other.len() { (other, one) } else { (one, other) };
    let mut shape = Shape::from_slice(long);
    for (extent, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *extent = match (*extent, other) {
            (1, kept) | (kept, 1) => kept,
            (DYNAMIC, 0) | (0, DYNAMIC) => DYNAMIC,
            (DYNAMIC, kept) | (kept, DYNAMIC) => kept,
            (a, b) => (a == b).then_some(a)?,
        };
    }
    Some(shape)
}

impl Type {
    /// Whether neither type is shaped, or both are and their shapes could be the same at run time.
    pub fn has_compatible_shape(self, ctx: &Context, other: Type) -> bool {
        let shapes = self.shape(ctx).zip(other.shape(ctx));
        self.is_shaped(ctx) == other.is_shaped(ctx) && shapes.is_none_or(|(a, b)| shapes_are_compatible(a, b))
    }
}

/// One op under check.
pub(super) struct Check<'c> {
    pub ctx: &'c Context,
    pub op: Op,
}

impl<'c> Check<'c> {
    fn types(&self, values: &'c [Value]) -> impl Iterator<Item = Type> + Clone + use<'c> {
        let ctx = self.ctx;
        values.iter().map(move |value| value.ty(ctx))
    }

    fn operands(&self) -> impl Iterator<Item = Type> + Clone + use<'c> {
        self.types(self.op.operands(self.ctx))
    }

    fn results(&self) -> impl Iterator<Item = Type> + Clone + use<'c> {
        self.types(self.op.results(self.ctx))
    }

    /// The operand types and those of `results`, with what to call them. Neither list may be empty.
    #[inline]
    fn compared(
        &self,
        results: Option<&'c [Value]>,
    ) -> Result<(impl Iterator<Item = Type> + Clone + use<'c>, &'static str)> {
        if self.op.operands(self.ctx).is_empty() {
            return Err(self.op.error(self.ctx, "needs at least one operand"));
        }
        if results.is_some_and(<[_]>::is_empty) {
            return Err(self.op.error(self.ctx, "needs at least one result"));
        }
        let what = if results.is_some() { "operands and results" } else { "operands" };
        Ok((self.operands().chain(self.types(results.unwrap_or(&[]))), what))
    }

    #[cold]
    fn mismatch(&self, what: &str, aspect: &str, one: Type, other: Type) -> Result<()> {
        let (one, other) = (one.display(self.ctx), other.display(self.ctx));
        Err(self
            .op
            .error(self.ctx, format!("needs {what} of the same {aspect}, but has `{one}` and `{other}`")))
    }

    /// Compares each type with the first.
    #[inline]
    fn agree(
        &self,
        mut types: impl Iterator<Item = Type>,
        what: &str,
        aspect: &str,
        same: impl Fn(Type, Type) -> bool,
    ) -> Result<()> {
        let Some(first) = types.next() else { return Ok(()) };
        match types.find(|&other| other != first && !same(first, other)) {
            Some(other) => self.mismatch(what, aspect, first, other),
            None => Ok(()),
        }
    }

    /// Extents must agree across all types, not only with the first, which may know none of them.
    fn agree_in_shape(&self, types: impl Iterator<Item = Type> + Clone, what: &str) -> Result<()> {
        let ctx = self.ctx;
        self.agree(types.clone(), what, "shape", |a, b| a.is_shaped(ctx) == b.is_shaped(ctx))?;
        let is_scalable = |ty: Type| ty.scalable_dims(ctx).contains(&true);
        let shaped = types.filter(|ty| ty.is_shaped(ctx));
        self.agree(shaped.clone(), what, "shape", |a, b| is_scalable(a) == is_scalable(b))?;
        let ranked = shaped.filter(|ty| ty.rank(ctx).is_some());
        self.agree(ranked.clone(), what, "rank", |a, b| a.rank(ctx) == b.rank(ctx))?;
        (0..ranked.clone().next().and_then(|ty| ty.rank(ctx)).unwrap_or(0)).try_for_each(|dim| {
            let extent = |ty: Type| ty.shape(ctx).map_or(DYNAMIC, |shape| shape[dim]);
            let known = ranked.clone().filter(|&ty| extent(ty) != DYNAMIC);
            self.agree(known, what, "shape", |a, b| extent(a) == extent(b))
        })
    }

    pub fn same_operand_type(&self) -> Result<()> {
        self.agree(self.operands(), "operands", "type", |_, _| false)
    }

    #[inline]
    pub fn same_type(&self, def: &OpDef) -> Result<()> {
        let ctx = self.ctx;
        let (types, what) = self.compared(Some(self.op.results(ctx)))?;
        let mut results = self.results();
        let Some(first) = results.next().filter(|&first| types.clone().any(|ty| ty != first)) else {
            return Ok(());
        };
        self.agree([first].into_iter().chain(types), what, "type", |a, b| {
            let keeps_encoding = a.encoding(ctx).is_none() || a.encoding(ctx) == b.encoding(ctx);
            a.element_type_or_self(ctx) == b.element_type_or_self(ctx)
                && a.has_compatible_shape(ctx, b)
                && keeps_encoding
        })?;
        // Where the trait also infers the results, they must be exactly what it infers.
        let inferred = def.deductions.first().and_then(|deduction| match deduction {
            Deduction::Same(from) => part_type(ctx, self.op, *from),
            _ => None,
        });
        inferred.map_or(Ok(()), |ty| {
            self.agree([ty].into_iter().chain(self.results()), what, "type", |_, _| false)
        })
    }

    pub fn same_element_type(&self, results: Option<&'c [Value]>) -> Result<()> {
        let (types, what) = self.compared(results)?;
        let element = |ty: Type| ty.element_type_or_self(self.ctx);
        self.agree(types, what, "element type", |a, b| element(a) == element(b))
    }

    pub fn same_shape(&self, results: Option<&'c [Value]>) -> Result<()> {
        let (types, what) = self.compared(results)?;
        self.agree_in_shape(types, what)
    }

    pub fn same_rank(&self) -> Result<()> {
        let (operands, _) = self.compared(None)?;
        let ranked = operands.chain(self.results()).filter(|ty| ty.rank(self.ctx).is_some());
        self.agree(ranked, "operands and results", "rank", |a, b| a.rank(self.ctx) == b.rank(self.ctx))
    }

    fn is_mappable(&self, ty: Type) -> bool {
        ty.is_vector(self.ctx) || ty.is_tensor(self.ctx)
    }

    #[inline]
    pub fn elementwise(&self) -> Result<()> {
        let ctx = self.ctx;
        let operands = self.operands().filter(|&ty| self.is_mappable(ty));
        let mappable_results = self.results().filter(|&ty| self.is_mappable(ty)).count();
        let fault = match operands.clone().next() {
            None if mappable_results == 0 => return Ok(()),
            None => "works element by element, so a vector or tensor result needs such an operand",
            Some(_) if mappable_results != self.op.results(ctx).len().max(1) => {
                "works element by element, so with a vector or tensor operand all results must be such"
            }
            Some(_) => {
                let (types, what) = (operands.chain(self.results()), "non-scalar operands and results");
                self.agree(types.clone(), what, "kind", |a, b| {
                    discriminant(a.kind(ctx)) == discriminant(b.kind(ctx))
                })?;
                return self.agree_in_shape(types, what);
            }
        };
        Err(self.op.error(ctx, fault))
    }

    pub fn like(&self, values: &'c [Value], what: &str, fits: impl Fn(Type) -> bool) -> Result<()> {
        let scalar = |mut ty: Type| {
            while self.is_mappable(ty) {
                ty = ty.element_type_or_self(self.ctx);
            }
            ty
        };
        match self.types(values).find(|&ty| !fits(scalar(ty))) {
            Some(ty) => {
                Err(self.op.error(self.ctx, format!("needs {what}, but has `{}`", ty.display(self.ctx))))
            }
            None => Ok(()),
        }
    }

    pub fn broadcast(&self) -> Result<()> {
        let ctx = self.ctx;
        let containers = self.operands().chain(self.results()).filter(|&ty| self.is_mappable(ty));
        self.agree(containers, "operands and results", "kind", |a, b| a.is_vector(ctx) == b.is_vector(ctx))?;
        let is_tensor = |ty: &Type| ty.is_tensor(ctx);
        let mut shapes = self.operands().filter(is_tensor).filter_map(|ty| ty.shape(ctx)).peekable();
        if shapes.peek().is_none() {
            return Ok(());
        }
        let shape = shapes.try_fold(Shape::new(), |shape, other| broadcast_shape(&shape, other));
        let shape = shape.ok_or_else(|| self.op.error(ctx, "has operands whose shapes do not broadcast"))?;
        let fits = |result: &[i64]| {
            shapes_are_compatible(&shape, &result[result.len().saturating_sub(shape.len())..])
        };
        match self.results().filter(is_tensor).find(|ty| !ty.shape(ctx).is_none_or(fits)) {
            Some(ty) => Err(self
                .op
                .error(ctx, format!("has operands that do not broadcast to `{}`", ty.display(ctx)))),
            None => Ok(()),
        }
    }
}
