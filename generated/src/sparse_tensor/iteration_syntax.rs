//! The text of level ranges, `iterate` and `coiterate`.

use odsgen_ir::Assignments;
use odsgen_ir::prelude::*;

use super::iteration::{Arguments, BitSet};
use super::{CoIterateOp, IterSpaceType, IterateOp, hooks};

/// `1` for one level, or `1 to 3` for levels 1 and 2.
fn parse_level_range(p: &mut Parser) -> Result<[i64; 2]> {
    let (start, low) = (p.offset(), p.parse_int::<u32>()?.into());
    let high = if p.eat("to") { p.parse_int::<u32>()?.into() } else { low + 1 };
    ensure!(low < high, p.error_at(start, format!("there are no levels from {low} to {high}")));
    Ok([low, high])
}

fn print_level_range(p: &mut Printer, bounds: [Option<u64>; 2]) {
    let [low, high] = bounds.map(|bound| bound.expect("both bounds are required"));
    if high.checked_sub(low) == Some(1) { p.print_int(low) } else { write!(p, "{low} to {high}") }
}

impl ParameterDirective for hooks::LevelRange {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        (0..).zip(parse_level_range(p)?).for_each(|(index, bound)| parameters.set(p.ctx, index, bound));
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        print_level_range(p, [0, 1].map(|index| parameters.get(p.ctx, index)));
    }
}

impl CustomDirective for hooks::LevelRange {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        args.iter_mut().zip(parse_level_range(p)?).for_each(|(arg, bound)| arg.set(p.ctx, bound));
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let bounds = [0, 1].map(|index| args[index].get(p.ctx));
        print_level_range(p, bounds);
    }
}

/// `%it in %space at(%i, _) iter_args(%sum = %zero) : space-type -> f32 { ... }`
impl CustomSyntax for IterateOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut iterator = p.parse_untyped_argument(Type::NONE)?;
        p.expect("in")?;
        let space = p.parse_operand()?;
        let header = Header::parse(p, state)?;
        let ty = parse_space_type(p)?;
        state.operands.push(p.resolve_operand(space, *ty)?);
        let mut arguments = header.parse_results(p, state)?;
        iterator.ty = *ty.iterator_type(p.ctx);
        arguments.push(iterator);
        p.parse_body(state, &arguments)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ctx, space) = (p.ctx, self.iter_space(p.ctx));
        p.write(" ");
        p.print_operand(self.iterator(ctx));
        p.write(" in ");
        p.print_operand(space);
        print_header(p, *self, self.used_levels(ctx), self.space_dim(ctx), self.init_args(ctx));
        p.print_type(space.ty(ctx));
        p.write(" ");
        p.print_arrow_types(self);
        p.print_body(self.region(ctx));
        p.print_attr_dict(self, &["crdUsedLvls"]);
    }

    fn can_print(self, ctx: &Context) -> bool {
        are_indices(ctx, self.crds(ctx))
    }
}

/// `(%a, %b) at(%i) iter_args(%sum = %zero) : (space-types) -> f32 case %it, _ { ... } case ...`
impl CustomSyntax for CoIterateOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let operands = p.parse_operands_in("(", ")")?;
        let header = Header::parse(p, state)?;
        let types: Vec<_> = p.collect_list("(", ")", parse_space_type)?;
        p.resolve_operands(&operands, &types.iter().map(|ty| **ty).collect::<Vec<_>>(), &mut state.operands)?;
        let shared = header.parse_results(p, state)?;
        state.set_operand_segments(p.ctx, &[types.len(), state.result_types.len()]);
        let mut cases = Vec::new();
        while p.eat("case") {
            let start = p.offset();
            let (case, mut iterators) = parse_places(p, Type::NONE)?;
            ensure!(
                case.end() <= types.len(),
                p.error_at(start, "this case has more iterators than there are spaces")
            );
            for (iterator, space) in iterators.iter_mut().zip(case.members()) {
                iterator.ty = *types[space].iterator_type(p.ctx);
            }
            p.parse_body(state, &[&shared[..], &iterators].concat())?;
            cases.push(Attr::int(p.ctx, Type::I64, case.0 as i64));
        }
        state.set_attr(p.ctx, "cases", Attr::array(p.ctx, &cases));
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let (ctx, spaces) = (p.ctx, self.iter_spaces(p.ctx));
        p.print_operands_in(" (", spaces, ")");
        print_header(p, *self, self.used_levels(ctx), self.space_dim(ctx), self.init_args(ctx));
        p.write("(");
        p.print_types_of(spaces);
        p.write(")");
        p.print_arrow_types(self);
        for (case, &region) in self.case_regions(ctx).iter().enumerate() {
            p.newline();
            p.write("case ");
            print_places(p, self.case(ctx, case), spaces.len(), self.region_iterators(ctx, case));
            p.print_body(region);
        }
        p.print_attr_dict(self, &["crdUsedLvls", "cases"]);
    }

    /// The syntax names the carried values and the coordinates once, and implies the types of the others.
    fn can_print(self, ctx: &Context) -> bool {
        let cases = 0..self.case_regions(ctx).len();
        let iterator_type = |space| *IterSpaceType::of(ctx, self.iter_spaces(ctx)[space]).iterator_type(ctx);
        let is_regular = |case| {
            let types = self.region_iterators(ctx, case).iter().map(|iterator| iterator.ty(ctx));
            are_indices(ctx, self.crds(ctx, case))
                && types.eq(self.case(ctx, case).members().map(iterator_type))
        };
        let names_nothing = self.results(ctx).is_empty() && self.used_levels(ctx).count() == 0;
        if cases.is_empty() { names_nothing } else { cases.into_iter().all(is_regular) }
    }
}

/// MLIR allows coordinates of any type, which only the generic form can show.
fn are_indices(ctx: &Context, coordinates: &[Value]) -> bool {
    coordinates.iter().all(|coordinate| coordinate.ty(ctx) == Type::INDEX)
}

/// `at(%i, _) iter_args(%sum = %zero) :`, where each clause is optional.
struct Header {
    coordinates: Vec<Argument>,
    carried: Assignments,
}

impl Header {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<Self> {
        let (mut used, mut coordinates) = Default::default();
        if p.eat("at") {
            p.expect("(")?;
            if !p.at(")") {
                (used, coordinates) = parse_places(p, Type::INDEX)?;
            }
            p.expect(")")?;
        }
        state.set_attr(p.ctx, "crdUsedLvls", Attr::int(p.ctx, Type::I64, used.0 as i64));
        let carried = if p.eat("iter_args") { p.parse_assignments()? } else { Default::default() };
        p.expect(":")?;
        Ok(Self { coordinates, carried })
    }

    /// Reads `-> types`, adds the initial values to the operands, and gives the arguments that every block
    /// starts with.
    fn parse_results(self, p: &mut OpParser, state: &mut OpState) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        state.result_types = p.parse_arrow_types()?;
        self.carried.resolve(p, &state.result_types, &mut state.operands, &mut arguments)?;
        arguments.extend(self.coordinates);
        Ok(arguments)
    }
}

fn print_header(p: &mut OpPrinter, op: Op, used: BitSet, levels: usize, inits: &[Value]) {
    if let Some(&first) = op.regions(p.ctx).first() {
        let Arguments { carried, coordinates, .. } = Arguments::of(p.ctx, op, first);
        if !coordinates.is_empty() {
            p.write(" at(");
            print_places(p, used, levels, coordinates);
            p.write(")");
        }
        p.print_assignments(" iter_args", carried, inits);
    }
    p.write(" : ");
}

fn parse_space_type(p: &mut Parser) -> Result<IterSpaceType> {
    let start = p.offset();
    p.parse_type()?.cast(p.ctx).ok_or_else(|| p.error_at(start, "expected a `!sparse_tensor.iter_space`"))
}

/// Reads `%a, _, %c`: the places that have an argument, and those arguments.
fn parse_places(p: &mut OpParser, ty: Type) -> Result<(BitSet, Vec<Argument>)> {
    let (mut places, mut arguments) = (BitSet::default(), Vec::new());
    for place in 0.. {
        if !p.eat("_") {
            ensure!(
                place < BitSet::CAPACITY,
                p.error(format!("only the first {} places can be named", BitSet::CAPACITY))
            );
            arguments.push(p.parse_untyped_argument(ty)?);
            places.0 |= 1 << place;
        }
        if !p.eat(",") {
            break;
        }
    }
    Ok((places, arguments))
}

fn print_places(p: &mut OpPrinter, places: BitSet, count: usize, arguments: &[Value]) {
    p.print_separated(0..count.min(BitSet::CAPACITY), |p, place| match places.position(place) {
        Some(position) => p.print_operand(arguments[position]),
        None => p.write("_"),
    });
}
