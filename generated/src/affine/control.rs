//! `affine.for`, `affine.if` and `affine.yield`.

use odsgen_ir::interfaces::check_types;

use super::operands::{Split, parse_applied_map, parse_applied_set, print_applied};
use super::scope::{check_count, check_operands, check_roles};
use super::*;

/// One end of a loop's range.
struct Bound {
    attribute: &'static str,
    /// How it chooses among several results.
    keyword: &'static str,
}

const LOWER: Bound = Bound { attribute: "lowerBoundMap", keyword: "max" };
const UPPER: Bound = Bound { attribute: "upperBoundMap", keyword: "min" };

/// The map of a bound that is written as just a value.
fn single_symbol() -> AffineMap {
    AffineMap::new(0, 1, [AffineExpr::Symbol(0)])
}

impl Bound {
    /// Reads `4`, `%n` or `max #map(..)[..]`, and gives the number of operands.
    fn parse(&self, p: &mut OpParser, state: &mut OpState) -> Result<usize> {
        let (offset, before, has_keyword) = (p.offset(), state.operands.len(), p.eat(self.keyword));
        let map = if let Some(operand) = p.parse_optional_operand()? {
            state.operands.push(p.resolve_operand(operand, Type::INDEX)?);
            Attr::affine_map(p.ctx, single_symbol())
        } else if let Some(constant) = parse_constant(p) {
            Attr::affine_map(p.ctx, AffineMap::constant(constant))
        } else {
            parse_applied_map(p, state, Split::Checked)?
        };
        if !has_keyword && map.as_affine_map(p.ctx).is_some_and(|map| map.results.len() > 1) {
            return Err(p.error_at(
                offset,
                format!("a bound with several results needs `{}` before it", self.keyword),
            ));
        }
        state.set_attr(p.ctx, self.attribute, map);
        Ok(state.operands.len() - before)
    }

    fn print(&self, p: &mut OpPrinter, op: Op, map: &AffineMap, operands: &[Value]) {
        match (&map.results[..], operands) {
            (&[AffineExpr::Constant(value)], []) => p.print_int(value),
            ([AffineExpr::Symbol(_)], &[value]) => p.print_operand(value),
            (results, _) => {
                if results.len() > 1 {
                    write!(p, "{} ", self.keyword);
                }
                print_applied(p, op, self.attribute, map.dims, operands);
            }
        }
    }
}

/// Reads an integer, or an alias of one, if that comes next.
fn parse_constant(p: &mut Parser) -> Option<i64> {
    // The usual bounds need no attribute to be made only to be asked.
    if let Ok(plain) = p.peek().parse() {
        p.bump();
        return Some(plain);
    } else if p.at("affine_map") {
        return None;
    }
    let start = p.save();
    let constant = p.parse_attr_with_type(Some(Type::INDEX)).ok().and_then(|attr| attr.as_i64(p.ctx));
    if constant.is_none() {
        p.restore(start);
    }
    constant
}

/// `%i = bound to bound step 2 iter_args(%carried = %init) -> (types) { .. }`
impl CustomSyntax for AffineForOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut arguments = vec![p.parse_untyped_argument(Type::INDEX)?];
        p.expect("=")?;
        let lower = LOWER.parse(p, state)?;
        p.expect("to")?;
        let upper = UPPER.parse(p, state)?;
        let step =
            if p.eat("step") { parse_constant(p).ok_or_else(|| p.expected("a constant step"))? } else { 1 };
        state.set_attr(p.ctx, "step", Attr::int(p.ctx, Type::INDEX, step));
        let carried = p.parse_carried("iter_args", state)?;
        carried.resolve(p, &state.result_types, &mut state.operands, &mut arguments)?;
        state.set_operand_segments(p.ctx, &[lower, upper, arguments.len() - 1]);
        p.parse_body(state, &arguments)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" ");
        p.print_operand(self.induction_var(ctx));
        p.print_loc_of(self.induction_var(ctx));
        p.write(" = ");
        LOWER.print(p, *self, self.lower_bound_map(ctx), self.lower_bound_operands(ctx));
        p.write(" to ");
        UPPER.print(p, *self, self.upper_bound_map(ctx), self.upper_bound_operands(ctx));
        if self.step(ctx) != 1 {
            write!(p, " step {}", self.step(ctx));
        }
        p.print_assignments(" iter_args", self.region_iter_args(ctx), self.inits(ctx));
        p.print_arrow_type_list(self);
        p.print_body(self.region(ctx));
        p.print_attr_dict(self, &[LOWER.attribute, UPPER.attribute, "step"]);
    }
}

impl AffineForOp {
    /// The counter.
    pub fn induction_var(self, ctx: &Context) -> Value {
        self.region(ctx).arguments(ctx)[0]
    }

    /// How often the body runs, if both bounds are constants.
    pub fn trip_count(self, ctx: &Context) -> Option<u64> {
        let (lower, upper) =
            (self.lower_bound_map(ctx).as_constant()?, self.upper_bound_map(ctx).as_constant()?);
        let step = u64::try_from(self.step(ctx)).ok().filter(|&step| step > 0)?;
        Some(upper.max(lower).abs_diff(lower).div_ceil(step))
    }
}

impl Verify for AffineForOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        if self.region(ctx).arguments(ctx).first().map(|it| it.ty(ctx)) != Some(Type::INDEX) {
            return Err(self.error(ctx, "needs a counter of type `index` as its first argument"));
        }
        if self.step(ctx) < 0 {
            return Err(self.error(ctx, format!("cannot have the negative step {}", self.step(ctx))));
        }
        for (map, operands, what) in [
            (self.lower_bound_map(ctx), self.lower_bound_operands(ctx), "its lower bound"),
            (self.upper_bound_map(ctx), self.upper_bound_operands(ctx), "its upper bound"),
        ] {
            if map.results.is_empty() {
                return Err(self.error(ctx, format!("needs at least one result in the map of {what}")));
            }
            check_operands(*self, ctx, map, operands, what)?;
        }
        Ok(())
    }
}

impl Speculatable for AffineForOp {
    fn speculatability(self, ctx: &Context) -> Speculatability {
        Speculatability::of_loop(Some(self.step(ctx)))
    }
}

impl RegionBranch for AffineForOp {
    fn decided_successor(self, ctx: &Context, from: BranchPoint) -> Option<Option<Region>> {
        match (from, self.trip_count(ctx)?) {
            (BranchPoint::Entry, trips) => Some((trips > 0).then(|| self.region(ctx))),
            (BranchPoint::Terminator(_), trips) => (trips <= 1).then_some(None),
        }
    }

    fn successor_regions(self, ctx: &Context, _: BranchPoint, to: &mut dyn FnMut(Option<Region>, &[Value])) {
        to(Some(self.region(ctx)), self.region_iter_args(ctx));
        to(None, self.results(ctx));
    }

    fn entry_operands(self, ctx: &Context, _: Option<Region>) -> &[Value] {
        self.inits(ctx)
    }
}

impl LoopLike for AffineForOp {
    fn loop_regions(self, ctx: &Context) -> &[Region] {
        self.regions(ctx)
    }

    fn loop_induction_vars(self, ctx: &Context) -> Option<&[Value]> {
        self.region(ctx).arguments(ctx).get(..1)
    }

    fn loop_lower_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(vec![self.lower_bound_map(ctx).as_constant()?.into()])
    }

    fn loop_upper_bounds(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(vec![self.upper_bound_map(ctx).as_constant()?.into()])
    }

    fn loop_steps(self, ctx: &Context) -> Option<Vec<Mixed>> {
        Some(vec![self.step(ctx).into()])
    }

    fn inits(self, ctx: &Context) -> &[Value] {
        AffineForOp::inits(self, ctx)
    }

    fn region_iter_args(self, ctx: &Context) -> &[Value] {
        self.region(ctx).arguments(ctx).get(1..).unwrap_or_default()
    }

    fn yielded_values(self, ctx: &Context) -> &[Value] {
        self.region(ctx).yielded(ctx)
    }

    fn loop_results(self, ctx: &Context) -> Option<&[Value]> {
        Some(self.results(ctx))
    }
}

/// `#set(%dims)[%symbols] -> types { .. } else { .. }`
impl CustomSyntax for AffineIfOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let set = parse_applied_set(p, state)?;
        state.set_attr(p.ctx, "condition", set);
        state.result_types = p.parse_arrow_types()?;
        p.parse_then_else(state)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" ");
        print_applied(p, *self, "condition", self.condition(ctx).dims, self.operands(ctx));
        p.print_arrow_types(self);
        p.print_then_else(self.then_region(ctx), self.else_region(ctx));
        p.print_attr_dict(self, &["condition"]);
    }
}

impl Verify for AffineIfOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (set, operands) = (self.condition(ctx), self.operands(ctx));
        check_count(*self, ctx, operands, set.input_count(), "its set")?;
        check_roles(*self, ctx, operands, set.dims as usize)
    }
}

impl RegionBranch for AffineIfOp {
    fn successor_regions(
        self,
        ctx: &Context,
        from: BranchPoint,
        to: &mut dyn FnMut(Option<Region>, &[Value]),
    ) {
        from.choose_region(*self, ctx, to);
    }
}

impl Verify for AffineYieldOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let results = self.parent_op(ctx).map_or(&[][..], |parent| parent.results(ctx));
        check_types(
            *self,
            ctx,
            (self.operands(ctx), "the yielded values"),
            (results, "the enclosing op's results"),
        )
    }
}
