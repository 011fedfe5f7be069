//! `linalg.contract` and `linalg.elementwise`, which run the block of a named op with maps of their own.

use odsgen_ir::ImpliedBlock;

use super::{ElementwiseKind as Kind, *};

const MAPS: &str = "indexing_maps";

/// An error is worded to follow the op's name.
type Block = Result<ImpliedBlock, String>;

/// Reads `(indexing_maps = [..])? attr-dict ins(..) outs(..) (-> types)?`, and gives the op its block.
fn parse(
    p: &mut OpParser,
    state: &mut OpState,
    block: impl FnOnce(&Context, &OpState) -> Block,
) -> Result<()> {
    if p.eat(MAPS) {
        p.expect("=")?;
        let maps = p.parse_attr()?;
        state.set_attr(p.ctx, MAPS, maps);
    }
    let start = p.offset();
    p.parse_attr_dict(state)?;
    structured::parse_operands(p, state)?;
    p.parse_attr_dict(state)?;
    state.result_types = p.parse_arrow_types()?;
    let name = state.name.as_str(p.ctx);
    block(p.ctx, state).map_err(|fault| p.error_at(start, format!("`{name}` {fault}")))?.add_to(p.ctx, state);
    Ok(())
}

fn print(p: &mut OpPrinter, op: Op, shows_maps: bool, elided: &[&str]) {
    let ctx = p.ctx;
    if let Some(maps) = op.attr(ctx, MAPS).filter(|_| shows_maps) {
        p.write(" ");
        p.print_named_attr(MAPS, maps);
    }
    p.print_attr_dict(op, elided);
    if let Some(op) = op.cast::<DynStructured>(ctx) {
        structured::print_operands(p, op.inputs(ctx), op.outputs(ctx));
    }
    p.print_arrow_types(op);
}

/// Gives its block to an op that a builder has made. A builder cannot fail, so a fault is emitted, and the op does
/// not verify.
pub(super) fn complete(ctx: &mut Context, op: Op, block: Block) {
    let (region, loc) = (op.region(ctx, 0), op.loc(ctx));
    match block {
        Ok(block) => block.build(ctx, region, loc),
        Err(fault) => ctx.emit(op.error(ctx, fault)),
    }
}

impl ContractOp {
    pub(super) fn implied_block(self, ctx: &Context) -> Block {
        ImpliedBlock::like(MatmulOp::DEF, ctx, self.operands(ctx), |name| self.attr(ctx, name))
    }
}

impl Structured for ContractOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        self.indexing_maps(ctx).attrs()
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        let Some(output) = self.indexing_maps(ctx).last() else { return LoopKinds::new() };
        let kind = |it| match output.results.contains(&AffineExpr::Dim(it)) {
            true => LoopKind::Parallel,
            false => LoopKind::Reduction,
        };
        (0..output.dims).map(kind).collect()
    }
}

impl CustomSyntax for ContractOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        parse(p, state, |ctx, op| {
            ImpliedBlock::like(MatmulOp::DEF, ctx, &op.operands, |name| op.attr(ctx, name))
        })
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.implied_block(ctx).is_ok_and(|block| block.is_block_of(ctx, *self))
    }

    fn print(self, p: &mut OpPrinter) {
        print(p, *self, true, &[MAPS]);
    }
}

fn elementwise_block(ctx: &Context, kind: Kind, operands: &[Value]) -> Block {
    let model = match kind {
        Kind::Exp => ExpOp::DEF,
        Kind::Log => LogOp::DEF,
        Kind::Abs => AbsOp::DEF,
        Kind::Ceil => CeilOp::DEF,
        Kind::Floor => FloorOp::DEF,
        Kind::Negf => NegFOp::DEF,
        Kind::Reciprocal => ReciprocalOp::DEF,
        Kind::Round => RoundOp::DEF,
        Kind::Sqrt => SqrtOp::DEF,
        Kind::Rsqrt => RsqrtOp::DEF,
        Kind::Square => SquareOp::DEF,
        Kind::Tanh => TanhOp::DEF,
        Kind::Erf => ErfOp::DEF,
        Kind::Add => AddOp::DEF,
        Kind::Sub => SubOp::DEF,
        Kind::Mul => MulOp::DEF,
        Kind::Div => DivOp::DEF,
        Kind::DivUnsigned => DivUnsignedOp::DEF,
        Kind::MaxSigned | Kind::MaxUnsigned => MaxOp::DEF,
        Kind::MinSigned | Kind::MinUnsigned => MinOp::DEF,
        Kind::Powf => PowFOp::DEF,
        Kind::Select => SelectOp::DEF,
    };
    let block = ImpliedBlock::like(model, ctx, operands, |_| None)?;
    Ok(match kind {
        Kind::MaxUnsigned => block.replacing("arith.maxsi", "arith.maxui"),
        Kind::MinUnsigned => block.replacing("arith.minsi", "arith.minui"),
        _ => block,
    })
}

/// The maps of a `linalg.elementwise` that is given none.
pub(super) fn identities(ctx: &Context, operands: &[Value]) -> Vec<AffineMap> {
    let loops = operands.last().map_or(0, |&output| rank(ctx, output));
    vec![AffineMap::identity(loops); operands.len()]
}

impl ElementwiseOp {
    pub(super) fn implied_block(self, ctx: &Context) -> Block {
        elementwise_block(ctx, self.kind(ctx), self.operands(ctx))
    }

    fn default_maps(self, ctx: &Context) -> &[Attr] {
        interned(ctx, identities(ctx, self.operands(ctx)))
    }
}

impl Structured for ElementwiseOp {
    fn operand_maps(self, ctx: &Context) -> &[Attr] {
        let given = self.attr(ctx, MAPS).and_then(|maps| maps.as_array(ctx));
        given.unwrap_or_else(|| self.default_maps(ctx))
    }

    fn loop_kinds(self, ctx: &Context) -> LoopKinds {
        parallel_loops(self.outputs(ctx).first().map_or(0, |&output| rank(ctx, output)))
    }
}

impl CustomSyntax for ElementwiseOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        p.expect("kind")?;
        p.expect("=")?;
        let (start, attr) = (p.offset(), p.parse_attr()?);
        let kind = attr.cast::<ElementwiseKindAttr>(p.ctx).map(|kind| kind.value(p.ctx));
        let kind = kind.ok_or_else(|| p.error_at(start, "expected a `#linalg.elementwise_kind`"))?;
        state.set_attr(p.ctx, "kind", attr);
        parse(p, state, |ctx, op| elementwise_block(ctx, kind, &op.operands))?;
        if state.attr(p.ctx, MAPS).is_none() {
            let maps = Attr::array(p.ctx, interned(p.ctx, identities(p.ctx, &state.operands)));
            state.set_attr(p.ctx, MAPS, maps);
        }
        Ok(())
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.implied_block(ctx).is_ok_and(|it| it.is_block_of(ctx, *self))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(" kind=");
        p.print_attr(*ElementwiseKindAttr::get(ctx, self.kind(ctx)));
        print(p, *self, self.operand_maps(ctx) != self.default_maps(ctx), &[MAPS, "kind"]);
    }
}
