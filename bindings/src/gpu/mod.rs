//! Kernels, their launches, and the memory and matrices of devices.

mod directives;
mod kernels;

use odsgen_ir::prelude::*;

generated!("gpu");

/// `(%lane)[size] args(%values : types)? (-> (types))? { .. } attr-dict`
impl CustomSyntax for WarpExecuteOnLane0Op {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let lane = p.parse_operands_in("(", ")")?;
        p.resolve_operands(&lane, &[Type::INDEX], &mut state.operands)?;
        p.expect("[")?;
        let size = p.parse_int()?;
        state.set_attr(p.ctx, "warp_size", Attr::int(p.ctx, Type::I64, size));
        p.expect("]")?;
        if p.eat("args") {
            p.expect("(")?;
            p.parse_typed_operands(&mut state.operands)?;
            p.expect(")")?;
        }
        state.result_types = p.parse_arrow_types()?;
        p.parse_body(state, &[])?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in("(", &[self.laneid(ctx)], ")");
        write!(p, "[{}]", self.warp_size(ctx));
        if !self.args(ctx).is_empty() {
            p.write(" args(");
            p.print_typed_operands(self.args(ctx));
            p.write(")");
        }
        p.print_arrow_type_list(*self);
        p.write(" ");
        let region = self.warp_region(ctx);
        let terminators = Self::DEF.prints_terminator(ctx, region);
        p.print_region(region, RegionStyle { terminators, ..RegionStyle::default() });
        p.print_attr_dict(*self, &["warp_size"]);
    }
}
