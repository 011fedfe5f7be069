//! The text of a loop.

use odsgen_ir::prelude::*;

use super::LoopOp;

/// `(%i) = (%lower) to (%upper) step (%step) ins (%a = %x: type) outs (..) iterators[..] distribution[..] { .. }`
impl CustomSyntax for LoopOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut arguments = p.parse_loop_nest(state)?;
        let loops = arguments.len();
        let inputs = parse_tied(p, "ins", &mut arguments)?;
        let outputs = parse_tied(p, "outs", &mut arguments)?;
        state.set_operand_segments(p.ctx, &[loops, loops, loops, inputs.len(), outputs.len()]);
        state.result_types.extend(Self::tensors(p.ctx, &outputs).map(|tensor| tensor.ty(p.ctx)));
        state.operands.extend(inputs.into_iter().chain(outputs));

        let parallel = vec![Attr::string(p.ctx, Self::PARALLEL_ITERATOR_TYPE_NAME); loops];
        state.set_attr(p.ctx, Self::ITERATOR_TYPES_ATTR_NAME, Attr::array(p.ctx, &parallel));
        for (keyword, name) in LISTS {
            if p.eat(keyword) {
                let list = p.parse_attr()?;
                state.set_attr(p.ctx, name, list);
            }
        }
        p.parse_body(state, &arguments)?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.print_loop_nest(
            self.induction_vars(ctx),
            self.lower_bound(ctx),
            self.upper_bound(ctx),
            self.step(ctx),
        );
        print_tied(p, "ins", self.region_input_args(ctx), self.inputs(ctx));
        print_tied(p, "outs", self.region_output_args(ctx), self.outputs(ctx));
        let is_parallel = (0..self.num_loops(ctx)).all(|dim| self.is_parallel_dimension(ctx, dim));
        for (keyword, name) in LISTS {
            let is_implied = is_parallel && name == Self::ITERATOR_TYPES_ATTR_NAME;
            if let Some(list) = self.attr(ctx, name).filter(|_| !is_implied) {
                write!(p, " {keyword}");
                p.print_attr(list);
            }
        }
        p.write(" ");
        p.print_region(self.region(ctx), RegionStyle::WITHOUT_ARGUMENTS);
        p.print_attr_dict(self, &LISTS.map(|(_, name)| name));
    }
}

/// The keyword and the attribute of each list that has an entry for every loop.
const LISTS: [(&str, &str); 2] =
    [("iterators", LoopOp::ITERATOR_TYPES_ATTR_NAME), ("distribution", LoopOp::DISTRIBUTION_TYPES_ATTR_NAME)];

/// Reads `keyword (%argument = %operand: type, ...)` if it comes next, and gives the operands.
fn parse_tied(p: &mut OpParser, keyword: &str, arguments: &mut Vec<Argument>) -> Result<Vec<Value>> {
    let mut operands = Vec::new();
    if p.eat(keyword) {
        p.parse_in_parentheses(|p| {
            let mut argument = p.parse_untyped_argument(Type::NONE)?;
            p.expect("=")?;
            let operand = p.parse_operand()?;
            argument.ty = p.parse_colon_type()?;
            operands.push(p.resolve_operand(operand, argument.ty)?);
            arguments.push(argument);
            Ok(())
        })?;
    }
    Ok(operands)
}

fn print_tied(p: &mut OpPrinter, keyword: &str, arguments: &[Value], operands: &[Value]) {
    if !operands.is_empty() {
        write!(p, " {keyword} (");
        p.print_separated(arguments.iter().zip(operands), |p, (&argument, &operand)| {
            p.print_operand(argument);
            p.write(" = ");
            p.print_operand(operand);
            p.write(": ");
            p.print_types_of(&[operand]);
        });
        p.write(")");
    }
}
