//! `affine.parallel`.

use odsgen_ir::Signedness;

use super::operands::{InlineMap, print_inline, reads_back};
use super::scope::{check_count, check_roles};
use super::*;
use crate::arith::AtomicRMWKind;

/// How the lower or the upper bounds are written and kept.
struct Side {
    name: &'static str,
    lead: &'static str,
    /// How a bound chooses among several expressions.
    keyword: &'static str,
    map: &'static str,
    groups: &'static str,
}

const SIDES: [Side; 2] = [
    Side { name: "lower", lead: "=", keyword: "max", map: "lowerBoundsMap", groups: "lowerBoundsGroups" },
    Side { name: "upper", lead: "to", keyword: "min", map: "upperBoundsMap", groups: "upperBoundsGroups" },
];

impl Side {
    /// `= (0, max(%i, 4))`
    fn parse(&self, p: &mut OpParser, state: &mut OpState) -> Result<()> {
        p.expect(self.lead)?;
        let mut map = InlineMap::default();
        let sizes: Vec<i32> = p.collect_list("(", ")", |p| {
            if p.eat(self.keyword) {
                Ok(map.parse_list(p, "(", ")")? as i32)
            } else {
                map.parse_single(p).map(|()| 1)
            }
        })?;
        let map = map.finish(p, &mut state.operands)?;
        state.set_attr(p.ctx, self.map, map);
        let ty = Type::tensor(p.ctx, &[sizes.len() as i64], Type::I32);
        state.set_attr(
            p.ctx,
            self.groups,
            Attr::dense(p.ctx, ty, &sizes).expect("the type is made for them"),
        );
        Ok(())
    }
}

/// The lower or the upper bounds of an op.
pub(super) struct Bounds<'c> {
    pub map: &'c AffineMap,
    groups: Attr,
    pub operands: &'c [Value],
}

impl<'c> Bounds<'c> {
    /// The expressions of each loop, for an op that has verified.
    pub fn lists(&self, ctx: &Context) -> impl Iterator<Item = &'c [AffineExpr]> {
        let mut results = &self.map.results[..];
        self.sizes(ctx).map_while(move |size| results.split_off(..size as usize))
    }

    /// How many of the map's results belong to each loop.
    fn sizes(&self, ctx: &Context) -> impl Iterator<Item = i32> {
        self.groups.as_dense_elements(ctx).and_then(|groups| groups.iter(ctx)).into_iter().flatten()
    }
}

impl AffineParallelOp {
    /// The counters, one for each loop.
    pub fn induction_vars(self, ctx: &Context) -> &[Value] {
        self.region(ctx).arguments(ctx)
    }

    pub(super) fn bounds(self, ctx: &Context) -> [Bounds<'_>; 2] {
        let (map, all) = (self.lower_bounds_map(ctx), self.map_operands(ctx));
        let (operands, rest) = all.split_at(map.input_count().min(all.len()));
        [
            Bounds { map, groups: self.lower_bounds_groups(ctx), operands },
            Bounds { map: self.upper_bounds_map(ctx), groups: self.upper_bounds_groups(ctx), operands: rest },
        ]
    }
}

/// `(%i) = (0) to (min(%n, 8)) step (2) reduce ("addf") -> (f32) { .. }`
impl CustomSyntax for AffineParallelOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let counters = p.parse_induction_vars()?;
        SIDES.iter().try_for_each(|side| side.parse(p, state))?;
        let steps =
            if p.eat("step") { p.collect_list("(", ")", parse_step)? } else { vec![1; counters.len()] };
        let kinds = if p.eat("reduce") { p.collect_list("(", ")", parse_reduction)? } else { Vec::new() };
        for (name, values) in [("steps", steps), ("reductions", kinds)] {
            let values: Vec<_> = values.into_iter().map(|value| Attr::int(p.ctx, Type::I64, value)).collect();
            state.set_attr(p.ctx, name, Attr::array(p.ctx, &values));
        }
        state.result_types = p.parse_arrow_types()?;
        p.parse_body(state, &counters)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in(" (", self.induction_vars(ctx), ")");
        for (side, bounds) in SIDES.iter().zip(self.bounds(ctx)) {
            write!(p, " {} (", side.lead);
            p.print_separated(bounds.lists(ctx), |p, group| {
                let [keyword, open, close] =
                    if group.len() == 1 { [""; 3] } else { [side.keyword, "(", ")"] };
                write!(p, "{keyword}{open}");
                print_inline(p, group, bounds.map.dims, bounds.operands);
                p.write(close);
            });
            p.write(")");
        }
        if self.steps(ctx).any(|step| step != 1) {
            p.print_list(" step (", ")", self.steps(ctx), Printer::print_int);
        }
        if !self.results(ctx).is_empty() {
            p.print_list(" reduce (", ")", self.reductions(ctx), |p, kind| write!(p, "\"{kind}\""));
        }
        p.print_arrow_type_list(self);
        p.print_body(self.region(ctx));
        let [lower, upper] = &SIDES;
        p.print_attr_dict(self, &[lower.map, lower.groups, upper.map, upper.groups, "steps", "reductions"]);
    }

    fn can_print(self, ctx: &Context) -> bool {
        let is_readable =
            |it: &Bounds| it.lists(ctx).all(|list| reads_back(ctx, list, it.map.dims, it.operands));
        self.bounds(ctx).iter().all(is_readable)
            && self.induction_vars(ctx).iter().all(|it| it.ty(ctx) == Type::INDEX)
    }
}

fn parse_step(p: &mut Parser) -> Result<i64> {
    let offset = p.offset();
    let step = p.parse_affine_expr(&mut |p| Err(p.expected("a constant step")))?;
    step.as_constant().ok_or_else(|| p.error_at(offset, "this step has no value"))
}

fn parse_reduction(p: &mut Parser) -> Result<i64> {
    let (offset, name) = (p.offset(), p.parse_string()?);
    let kind = name.parse::<AtomicRMWKind>();
    kind.map(|kind| kind as i64)
        .map_err(|_| p.error_at(offset, format!("`{name}` is not a kind of reduction")))
}

impl Verify for AffineParallelOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let fail = |message: String| Err(self.error(ctx, message));
        let loops = self.induction_vars(ctx).len();
        if self.steps(ctx).count() != loops {
            return fail(format!("needs a step for each of its {loops} loop(s)"));
        }
        for (Side { name, .. }, bounds) in SIDES.iter().zip(self.bounds(ctx)) {
            if bounds.sizes(ctx).take(loops + 1).count() != loops || bounds.sizes(ctx).any(|size| size <= 0) {
                return fail(format!(
                    "needs one {name} bound, of at least one expression, for each of its {loops} loop(s)"
                ));
            }
            let (grouped, results) =
                (bounds.sizes(ctx).map(|size| size as usize).sum::<usize>(), bounds.map.results.len());
            if grouped != results {
                return fail(format!(
                    "has {grouped} expression(s) in its {name} bounds, but {results} in their map"
                ));
            }
            check_count(
                *self,
                ctx,
                bounds.operands,
                bounds.map.input_count(),
                &format!("the map of its {name} bounds"),
            )?;
            check_roles(*self, ctx, bounds.operands, bounds.map.dims as usize)?;
        }
        let (reductions, results) = (self.reductions(ctx).count(), self.results(ctx).len());
        if reductions != results {
            return fail(format!("has {reductions} reduction(s), but {results} result(s)"));
        }
        match self.reductions(ctx).zip(self.result_types(ctx)).find(|&(kind, ty)| !can_reduce(ctx, kind, ty))
        {
            Some((kind, ty)) => fail(format!("cannot reduce `{}` with `{kind}`", ty.display(ctx))),
            None => Ok(()),
        }
    }
}

fn can_reduce(ctx: &Context, kind: AtomicRMWKind, ty: Type) -> bool {
    let signedness = ty.as_integer(ctx).map(|(_, signedness)| signedness);
    match kind {
        AtomicRMWKind::Maxs | AtomicRMWKind::Mins => signedness == Some(Signedness::Signed),
        AtomicRMWKind::Maxu | AtomicRMWKind::Minu => signedness == Some(Signedness::Unsigned),
        // MLIR has no parallel reduction of these kinds.
        AtomicRMWKind::Maxnumf | AtomicRMWKind::Minnumf | AtomicRMWKind::Xori => false,
        _ => kind.combines(ctx, ty),
    }
}

impl LoopLike for AffineParallelOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.induction_vars(ctx))
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(self.steps(ctx).map(Mixed::Static).collect())
    }
}
