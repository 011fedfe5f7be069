//! The syntax of `tosa.cond_if` and `tosa.while_loop`.

use odsgen_ir::Assignments;
use odsgen_ir::prelude::*;

use super::{IfOp, WhileOp};

/// Reads the op's signature, whose inputs are the types of `inputs`. It gives the arguments that those name.
fn parse_signature(p: &mut OpParser, state: &mut OpState, inputs: Assignments) -> Result<Vec<Argument>> {
    let (types, mut arguments);
    ((types, state.result_types), arguments) = (p.parse_function_type()?, Vec::new());
    inputs.resolve(p, &types, &mut state.operands, &mut arguments)?;
    Ok(arguments)
}

/// Whether a region has an argument for each of these values.
fn takes(ctx: &Context, region: Region, values: &[Value]) -> bool {
    region.arguments(ctx).iter().map(|it| it.ty(ctx)).eq(values.iter().map(|it| it.ty(ctx)))
}

fn print_region_after(p: &mut OpPrinter, lead: &str, region: Region) {
    p.write(lead);
    p.print_region(region, RegionStyle::default());
}

/// `%condition (%name = %input)? : type signature { .. } else { .. } attr-dict`
///
/// Without inputs the signature is only `-> types`. Each region names its own arguments.
impl CustomSyntax for IfOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let condition = p.parse_operand()?;
        let inputs = p.at("(").then(|| p.parse_assignments()).transpose()?;
        let ty = p.parse_colon_type()?;
        state.operands.push(p.resolve_operand(condition, ty)?);
        match inputs {
            Some(inputs) => _ = parse_signature(p, state, inputs)?,
            None => state.result_types = p.parse_arrow_types()?,
        }
        state.regions.push(p.parse_region(&[])?);
        p.expect("else")?;
        state.regions.push(p.parse_region(&[])?);
        p.parse_attr_dict(state)
    }

    fn can_print(self, ctx: &Context) -> bool {
        takes(ctx, self.then_graph(ctx), self.input_list(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (condition, inputs) = (self.condition(ctx), self.input_list(ctx));
        p.print_operands_in(" ", &[condition], "");
        p.print_assignments(" ", self.then_graph(ctx).arguments(ctx), inputs);
        p.write(" : ");
        p.print_types_of(&[condition]);
        if inputs.is_empty() {
            p.write(" -> ");
            p.print_result_types(self.result_types(ctx));
        } else {
            p.write(" ");
            p.print_signature(self.operand_types(ctx).skip(1), self.result_types(ctx));
        }
        print_region_after(p, " ", self.then_graph(ctx));
        print_region_after(p, " else ", self.else_graph(ctx));
        p.print_attr_dict(*self, &[]);
    }
}

/// `(%name = %input)? : signature { condition } do { body } (attributes {..})?`
impl CustomSyntax for WhileOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let inputs = if p.at("(") { p.parse_assignments()? } else { Assignments::default() };
        p.expect(":")?;
        let arguments = parse_signature(p, state, inputs)?;
        state.regions.push(p.parse_region(&arguments)?);
        p.expect("do")?;
        state.regions.push(p.parse_region(&[])?);
        p.parse_attr_dict_with_keyword(state)
    }

    fn can_print(self, ctx: &Context) -> bool {
        takes(ctx, self.cond_graph(ctx), self.input_list(ctx))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_assignments(" ", self.cond_graph(ctx).arguments(ctx), self.input_list(ctx));
        p.write(" : ");
        p.print_signature_of(*self);
        p.write(" ");
        p.print_region(self.cond_graph(ctx), RegionStyle::WITHOUT_ARGUMENTS);
        print_region_after(p, " do ", self.body_graph(ctx));
        p.print_attr_dict_with_keyword(*self, &[]);
    }
}
