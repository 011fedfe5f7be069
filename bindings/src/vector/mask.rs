//! `vector.mask %mask (, %passthru)? { op } attr-dict : type (-> types)?`

use odsgen_ir::prelude::*;

use super::{MaskOp, YieldOp, parse_further_operand};

impl CustomSyntax for MaskOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (mask, passthru) = (p.parse_operand()?, parse_further_operand(p)?);
        let region = p.parse_region(&[])?;
        let block = region.ensure_entry(p.ctx);
        let last = block.last_op(p.ctx);
        if !last.is_some_and(|last| last.is::<YieldOp>(p.ctx)) {
            let results = last.map_or(Vec::new(), |last| last.results(p.ctx).to_vec());
            let mut b = Builder::at_end(p.ctx, block);
            b.set_loc(state.loc);
            b.create(YieldOp::build(&results));
        }
        state.regions.push(region);
        p.parse_attr_dict(state)?;
        let mask_type = p.parse_colon_type()?;
        state.result_types = p.parse_arrow_types()?;
        state.operands.push(p.resolve_operand(mask, mask_type)?);
        if let Some(passthru) = passthru {
            let ty = state.result_types.first();
            let ty =
                *ty.ok_or_else(|| p.error_at(passthru.offset(), "this needs a result to stand in for"))?;
            state.operands.push(p.resolve_operand(passthru, ty)?);
        }
        Ok(())
    }

    fn can_print(self, ctx: &Context) -> bool {
        let is_whole = match self.mask_region(ctx).ops(ctx).collect::<Vec<_>>()[..] {
            [_] => true,
            [op, end] => {
                end.operands(ctx) == op.results(ctx)
                    && end.attrs(ctx).is_empty()
                    && !op.operands(ctx).iter().any(|operand| op.results(ctx).contains(operand))
            }
            _ => false,
        };
        is_whole && self.passthru(ctx).is_none_or(|it| self.result_types(ctx).next() == Some(it.ty(ctx)))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in(" ", self.operands(ctx), " { ");
        self.mask_region(ctx).ops(ctx).take(1).for_each(|op| p.print_nested_op(op));
        p.write(" }");
        p.print_attr_dict(*self, &[]);
        p.write(" : ");
        p.print_types_of(&[self.mask(ctx)]);
        p.print_arrow_types(*self);
    }
}
