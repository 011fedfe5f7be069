//! The folders and canonicalisers of the ops that make tensors from elements or from other tensors.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::*;
use crate::arith::AddIOp;
use crate::arith::fold::folders;
use crate::shaped::{Family, plus, shape, sizes, slices};

/// The constant with these elements, or with this one everywhere, in the type of an op's result.
pub(super) fn constant_of(ctx: &Context, op: Op, elements: &[Attr]) -> Option<Attr> {
    let ty = Some(op.result(ctx, 0).ty(ctx))
        .filter(|ty| ty.has_static_shape(ctx) && ty.encoding(ctx).is_none())?;
    let are_numbers = elements.iter().all(|it| it.as_int(ctx).is_some() || it.as_float(ctx).is_some());
    are_numbers.then(|| Attr::dense_from_attrs(ctx, ty, elements))?
}

folders! {
    SplatOp => |op, ctx| op.input(ctx).constant(ctx).and_then(|element| constant_of(ctx, *op, &[element]));
    FromElementsOp => |op, ctx| {
        let elements: Vec<_> = op.elements(ctx).iter().map(|it| it.constant(ctx)).collect::<Option<_>>()?;
        constant_of(ctx, *op, &elements)
    };
    GatherOp => |op, ctx| constant_of(ctx, *op, &[op.source(ctx).constant_scalar(ctx)?]);
    InsertOp => |op, ctx| {
        (op.scalar(ctx).constant(ctx)? == op.dest(ctx).constant_scalar(ctx)?).then(|| op.dest(ctx))
    };
}

/// Constant sizes move into the type.
impl Canonicalize for GenerateOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (ty, operands) = sizes::with_constants(rw, self.result(rw), self.dynamic_extents(rw))?;
        self.set_dynamic_extents(rw, &operands);
        sizes::sharpen_result::<Tensors>(rw, *self, ty);
        Some(())
    }
}

/// An element of a generated tensor is computed where it is read.
impl Canonicalize for ExtractOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let generate = self.tensor(rw).defined_by::<GenerateOp>(rw).filter(|it| it.is_effect_free(rw))?;
        let (body, mut mapping) = (generate.body(rw), Mapping::default());
        let can_move = |op: Op| op.has_flag(rw, Flags::TERMINATOR) || !op.depends_on_place(rw);
        (body.ops(rw).all(can_move) && !generate.parent_region(rw)?.is_graph(rw)).then_some(())?;
        mapping.map_all(body.arguments(rw), self.indices(rw));
        let ops: Vec<_> = body.ops(rw).collect();
        let (end, steps) = ops.split_last()?;
        steps.iter().for_each(|&op| _ = rw.insert_clone(op, &mut mapping));
        let element = mapping.value(end.operand(rw, 0));
        rw.replace_op(self, &[element]);
        Some(())
    }
}

/// Replaces an op by a value that has the same elements, if a cast can give it the op's type.
fn replace_by_cast(rw: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let (from, to) = (value.ty(rw), op.result(rw, 0).ty(rw));
    let fits = from.encoding(rw) == to.encoding(rw) && CastOp::are_cast_compatible(rw, &[from], &[to]);
    (fits && value.defining_op(rw) != Some(op)).then(|| {
        let value = Tensors::cast(rw, value, to);
        rw.replace_op(op, &[value]);
    })
}

impl Canonicalize for ConcatOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let &[only] = self.inputs(rw) else { return None };
        replace_by_cast(rw, *self, only)
    }
}

impl PadOp {
    /// The low and the high paddings.
    fn paddings(self, ctx: &Context) -> [Vec<Mixed>; 2] {
        [(self.static_low(ctx), self.low(ctx)), (self.static_high(ctx), self.high(ctx))]
            .map(|(constants, values)| MixedList { constants, values }.iter().collect())
    }

    /// The value that it pads with, if that is the same everywhere and its region does nothing else.
    fn filler(self, ctx: &Context) -> Option<Value> {
        let region = Some(self.region(ctx)).filter(|it| it.ops(ctx).nth(1).is_none())?;
        region.yielded(ctx).first().copied().filter(|it| it.parent_region(ctx) != Some(region))
    }

    /// Gives its result a type that says more, unless that contradicts its source and paddings.
    pub(super) fn take_sizes(self, rw: &mut Rewriter, ty: Type) -> Option<()> {
        self.repad(rw, self.source(rw), &self.paddings(rw), ty)
    }

    /// Gives it another source and paddings, and the sizes that those show, unless they contradict the type `known`.
    fn repad(self, rw: &mut Rewriter, source: Value, paddings: &[Vec<Mixed>; 2], known: Type) -> Option<()> {
        let [low, high] = paddings.each_ref().map(|side| Mixed::split(side));
        let extent =
            |(dim, &old): (usize, &i64)| match plus(shape(rw, source)[dim], plus(low.0[dim], high.0[dim])) {
                DYNAMIC => Some(old),
                new => (new >= 0 && (old == DYNAMIC || old == new)).then_some(new),
            };
        let extents: Vec<_> = known.shape(rw)?.iter().enumerate().map(extent).collect::<Option<_>>()?;
        let ty = known.with_shape(rw, &extents)?;
        self.set_source(rw, source);
        self.set_static_low(rw, &low.0);
        self.set_low(rw, &low.1);
        self.set_static_high(rw, &high.0);
        self.set_high(rw, &high.1);
        sizes::sharpen_result::<Tensors>(rw, *self, ty);
        Some(())
    }
}

impl Canonicalize for PadOp {
    fn canonicalize(self, rw: &mut Rewriter) -> Option<()> {
        let (old, source, ty) = (self.paddings(rw), self.source(rw), self.result(rw).ty(rw));
        let mut paddings = old.clone();
        paddings.iter_mut().flatten().for_each(|it| *it = slices::written_out(rw, *it));
        let is_static_and_same = ty.has_static_shape(rw) && source.ty(rw) == ty;
        if !self.nofold(rw)
            && (is_static_and_same || paddings.iter().flatten().all(|&it| it == Mixed::Static(0)))
        {
            return replace_by_cast(rw, *self, source);
        }
        let uncast = sizes::uncast::<Tensors>(rw, source);
        if uncast != source || paddings != old {
            return self.repad(rw, uncast, &paddings, ty);
        }
        let inner = source
            .defined_by::<PadOp>(rw)
            .filter(|it| !it.nofold(rw) && !self.nofold(rw) && **it != *self)?;
        (inner.filler(rw)? == self.filler(rw)?).then_some(())?;
        let more = inner.paddings(rw);
        let is_sound = |it: &Mixed| !matches!(*it, Mixed::Static(amount) if !(0..1 << 62).contains(&amount));
        paddings.iter().chain(&more).flatten().all(is_sound).then_some(())?;
        // Where the inner op's type is vaguer than it could be, the sum might contradict this op's.
        let is_vague = |dim: usize| {
            shape(rw, source)[dim] == DYNAMIC
                && shape(rw, inner.source(rw))[dim] != DYNAMIC
                && more.iter().all(|it| matches!(it[dim], Mixed::Static(_)))
        };
        (!(0..more[0].len()).any(is_vague)).then_some(())?;
        for (total, &more) in paddings.iter_mut().flatten().zip(more.iter().flatten()) {
            match (*total, more) {
                (Mixed::Static(one), Mixed::Static(other)) => *total = (one + other).into(),
                (Mixed::Static(0), only) | (only, Mixed::Static(0)) => *total = only,
                (one, other) => {
                    let [one, other] = [one, other].map(|it| sizes::value_of(rw, it));
                    *total = rw.create(AddIOp::build(one, other)).result(rw).into();
                }
            }
        }
        self.repad(rw, inner.source(rw), &paddings, ty)
    }
}
