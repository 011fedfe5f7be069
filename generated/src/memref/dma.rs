//! `memref.dma_start`, whose operands divide by the ranks of the memrefs among them.

use odsgen_ir::prelude::*;

use super::DmaStartOp;
use super::access::Access;

/// The operands of a `dma_start` by role. Each buffer comes with its indices.
struct Transfer<'c> {
    source: (Value, &'c [Value]),
    target: (Value, &'c [Value]),
    count: Value,
    tag: (Value, &'c [Value]),
    /// None, or the stride and the elements in each.
    striding: &'c [Value],
}

impl<'c> Transfer<'c> {
    fn of(ctx: &'c Context, op: DmaStartOp) -> Option<Self> {
        let are_indices = |values: &[Value]| values.iter().all(|value| value.ty(ctx) == Type::INDEX);
        let indexed = |rest: &mut &'c [Value]| {
            let memref = *rest.split_off_first().filter(|it| it.ty(ctx).is_memref(ctx))?;
            Some((memref, rest.split_off(..memref.ty(ctx).rank(ctx)?).filter(|it| are_indices(it))?))
        };
        let rest = &mut op.operands(ctx);
        let (source, target) = (indexed(rest)?, indexed(rest)?);
        let (count, tag) = (*rest.split_off_first()?, indexed(rest)?);
        let is_valid = are_indices(&[count]) && are_indices(rest) && matches!(rest.len(), 0 | 2);
        is_valid.then_some(Self { source, target, count, tag, striding: rest })
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let needs = "needs an indexed source and target, a count, an indexed tag, and no or two stride operands, \
                     with each memref ranked and all else `index`";
        Transfer::of(ctx, self).map(drop).ok_or_else(|| self.error(ctx, needs))
    }
}

/// `%source[%i], %target[%j], %count, %tag[%k], %stride, %each : three types`
impl CustomSyntax for DmaStartOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let source = Access::parse(p)?;
        let target = p.expect(",").and_then(|()| Access::parse(p))?;
        let count = p.expect(",").and_then(|()| p.parse_operand())?;
        let tag = p.expect(",").and_then(|()| Access::parse(p))?;
        let mut striding = Vec::new();
        if p.eat(",") {
            p.parse_operand_list(&mut striding)?;
        }
        p.parse_attr_dict(state)?;
        let mut types = Vec::new();
        p.expect(":").and_then(|()| p.parse_type_list(&mut types))?;
        let [source_type, target_type, tag_type] = types[..] else {
            return Err(p.error("expected three types: those of the source, the target and the tag"));
        };
        source.resolve(p, source_type, state)?;
        target.resolve(p, target_type, state)?;
        state.operands.push(p.resolve_operand(count, Type::INDEX)?);
        tag.resolve(p, tag_type, state)?;
        p.resolve_operands_as(&striding, Type::INDEX, &mut state.operands)
    }

    fn print(self, p: &mut OpPrinter) {
        let Some(Transfer { source, target, count, tag, striding }) = Transfer::of(p.ctx, self) else {
            return;
        };
        for (memref, indices) in [source, target] {
            Access::print(p, memref, indices);
            p.write(",");
        }
        p.write(" ");
        p.print_operand(count);
        p.write(",");
        Access::print(p, tag.0, tag.1);
        for &operand in striding {
            p.write(", ");
            p.print_operand(operand);
        }
        p.print_attr_dict(self, &[]);
        p.write(" : ");
        p.print_types_of(&[source.0, target.0, tag.0]);
    }
}
