//! CHLO: the ops that front ends use and that expand to StableHLO.

use odsgen_ir::prelude::*;

generated!("chlo");

const SEGMENTS: [&str; 2] = ["operandSegmentSizes", "resultSegmentSizes"];

/// `(%input) inits (%init) dimension=0 attributes {..} { body } : signature`
impl CustomSyntax for ScanOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let inputs = p.parse_operands_in("(", ")")?;
        p.expect("inits")?;
        let inits = p.parse_operands_in("(", ")")?;
        p.expect("dimension")?;
        p.expect("=")?;
        let dimension = p.parse_int()?;
        state.set_attr(p.ctx, "dimension", Attr::int(p.ctx, Type::I64, dimension));
        p.parse_attr_dict_with_keyword(state)?;
        state.regions.push(p.parse_region(&[])?);
        p.expect(":")?;
        let start = p.offset();
        let (operand_types, result_types) = p.parse_function_type()?;
        let outputs = result_types.len().checked_sub(inits.len());
        let outputs = outputs.ok_or_else(|| p.error_at(start, "each of `inits` needs a result"))?;
        for (name, first) in SEGMENTS.into_iter().zip([inputs.len(), outputs]) {
            state.set_attr(p.ctx, name, Attr::dense_array(p.ctx, &[first as i32, inits.len() as i32]));
        }
        state.result_types = result_types;
        p.resolve_operands(&[inputs, inits].concat(), &operand_types, &mut state.operands)
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.carries(ctx).len() == self.inits(ctx).len()
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_operands_in("(", self.inputs(ctx), ")");
        p.print_operands_in(" inits (", self.inits(ctx), ")");
        write!(p, " dimension={}", self.dimension(ctx));
        p.print_attr_dict_with_keyword(*self, &["dimension", SEGMENTS[0], SEGMENTS[1]]);
        p.write(" ");
        p.print_region(self.body(ctx), RegionStyle::default());
        p.write(" : ");
        p.print_signature_of(*self);
    }
}
