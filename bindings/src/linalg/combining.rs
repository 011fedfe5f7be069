//! `linalg.map` and `linalg.reduce`, whose block is written out, or else named by its one op.

use odsgen_dialects::arith::FastMathFlagsAttr;
use odsgen_ir::prelude::*;

use super::{
    MapOp, ReduceOp, add_block, all_but, check_counts, interned, only_yields, parallel_loops, parse_head,
    print_head, rank,
};

/// The operands that the op of a short form takes from the block's arguments, of which there is at least one.
type Arrange = fn(&[Value]) -> Vec<Value>;

const INPUTS: Arrange = |elements| elements[..elements.len() - 1].to_vec();
const INIT_FIRST: Arrange = |elements| [&elements[elements.len() - 1..], &INPUTS(elements)].concat();

/// Reads `{ name attr-dict }` if it comes next.
fn parse_short_form(p: &mut OpParser, loc: Loc) -> Result<Option<OpState>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let mut op = OpState::new(p.parse_op_name()?, loc);
    p.parse_attr_dict(&mut op)?;
    p.expect("}").map(|()| Some(op))
}

/// Makes the block from the op of a short form, or else reads `(arguments) { .. }`. There is an output.
fn parse_block(
    p: &mut OpParser,
    state: &mut OpState,
    short: Option<OpState>,
    arrange: Arrange,
) -> Result<()> {
    let Some(mut op) = short else {
        let mut arguments = Vec::new();
        if p.at("(") {
            p.parse_in_parentheses(|p| p.parse_argument().map(|argument| arguments.push(argument)))?;
        }
        return p.parse_region(&arguments).map(|region| state.regions.push(region));
    };
    add_block(p.ctx, state, |b, elements| {
        op.operands.extend(arrange(elements));
        op.result_types.extend(elements.last().map(|output| output.ty(b)));
        vec![b.insert(&op).result(b, 0)]
    });
    Ok(())
}

/// The op that a short form can stand for.
fn short_form(ctx: &Context, block: Region, arrange: Arrange) -> Option<Op> {
    let [op, end] = block.ops(ctx).collect::<Vec<_>>()[..] else { return None };
    let is_all = !op.operands(ctx).is_empty()
        && op.operands(ctx) == arrange(block.arguments(ctx))
        && op.results(ctx).len() == 1
        && only_yields(ctx, end, op.results(ctx))
        && op.regions(ctx).is_empty()
        && op.def(ctx)?.attributes.iter().all(|slot| slot.name != "operandSegmentSizes");
    is_all.then_some(op)
}

fn print(p: &mut OpPrinter, op: Op, list: Option<(&str, &[i64])>, arrange: Arrange) {
    let ctx = p.ctx;
    let block = op.region(ctx, 0);
    if let Some(inner) = short_form(ctx, block, arrange) {
        write!(p, " {{ {}", inner.name(ctx));
        let flags = inner.attr(ctx, "fastmath").and_then(|flags| flags.cast::<FastMathFlagsAttr>(ctx));
        let is_exact = flags.is_some_and(|flags| flags.value(ctx).is_empty());
        p.print_attr_dict(inner, if is_exact { &["fastmath"] } else { &[] });
        p.write(" }");
        return print_head(p, op, list);
    }
    print_head(p, op, list);
    p.indent();
    p.newline();
    p.write("(");
    p.print_separated(block.arguments(ctx), |p, &argument| p.print_argument(argument));
    p.write(") ");
    p.print_region(block, RegionStyle::WITHOUT_ARGUMENTS);
    p.dedent();
}

fn name_values(ctx: &Context, op: Op, inputs: usize, result: &str, name: &mut dyn FnMut(Value, &str)) {
    op.results(ctx).iter().take(1).for_each(|&first| name(first, result));
    for (index, &argument) in op.region(ctx, 0).arguments(ctx).iter().enumerate() {
        name(argument, if index < inputs { "in" } else { "init" });
    }
}

impl Structured for MapOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        interned(ctx, vec![AffineMap::identity(rank(ctx, self.init(ctx))); self.operands(ctx).len()])
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        parallel_loops(rank(ctx, self.init(ctx)))
    }
}

impl NameValues for MapOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name_values(ctx, *self, self.inputs(ctx).len(), "mapped", name);
    }
}

impl CustomSyntax for MapOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let short = parse_short_form(p, state.loc)?;
        let (start, counts) = (p.offset(), parse_head(p, state, None)?);
        check_counts(p, start, counts, [counts[0], 1])?;
        parse_block(p, state, short, INPUTS)
    }

    fn print(self, p: &mut OpPrinter) {
        print(p, *self, None, INPUTS);
    }
}

impl ReduceOp {
    fn loops(self, ctx: &Context) -> u32 {
        self.inputs(ctx).first().map_or(0, |&input| rank(ctx, input))
    }
}

impl Structured for ReduceOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        let (loops, count) = (self.loops(ctx), self.inputs(ctx).len());
        let maps = [AffineMap::identity(loops), all_but(loops, self.dimensions(ctx))];
        interned(ctx, maps.into_iter().flat_map(|map| std::iter::repeat_n(map, count)))
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        let kind = |it: u32| match self.dimensions(ctx).contains(&it.into()) {
            true => LoopKind::Reduction,
            false => LoopKind::Parallel,
        };
        (0..self.loops(ctx)).map(kind).collect()
    }
}

impl NameValues for ReduceOp {
    fn name_values(self, ctx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name_values(ctx, *self, self.inputs(ctx).len(), "reduced", name);
    }
}

impl CustomSyntax for ReduceOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let short = parse_short_form(p, state.loc)?;
        let (start, counts) = (p.offset(), parse_head(p, state, Some("dimensions"))?);
        check_counts(p, start, counts, [counts[0].max(1); 2])?;
        parse_block(p, state, short, INIT_FIRST)
    }

    fn can_print(self, ctx: &Context) -> bool {
        !self.inputs(ctx).is_empty()
    }

    fn print(self, p: &mut OpPrinter) {
        print(p, *self, Some(("dimensions", self.dimensions(p.ctx))), INIT_FIRST);
    }
}
