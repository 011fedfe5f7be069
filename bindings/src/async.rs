//! Asynchronous execution.

use odsgen_ir::prelude::*;

generated!("async");

/// What awaiting a value of this type gives. A token gives nothing.
fn awaited(ctx: &Context, ty: Type) -> Option<Type> {
    ty.cast::<ValueType>(ctx).map(|it| it.value_type(ctx))
}

/// The type of the operand, which gives that of the result.
impl CustomDirective for hooks::AwaitResultType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let ty = p.parse_type()?;
        args[0].types.push(ty);
        args[1].types.extend(awaited(p.ctx, ty));
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.print_types_of(args[0].values);
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.result_types(ctx).eq(op.operand_types(ctx).filter_map(|ty| awaited(ctx, ty)))
    }
}

/// `[%token] (%value as %x: !async.value<f32>) -> types attributes {..} { body }`
impl CustomSyntax for ExecuteOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let token = TokenType::get(p.ctx).into();
        let dependencies = if p.at("[") { p.parse_operands_in("[", "]")? } else { Vec::new() };
        p.resolve_operands_as(&dependencies, token, &mut state.operands)?;
        let mut arguments = Vec::new();
        if p.at("(") {
            p.parse_in_parentheses(|p| {
                let operand = p.parse_operand()?;
                p.expect("as")?;
                let (start, mut argument) = (p.offset(), p.parse_argument()?);
                state.operands.push(p.resolve_operand(operand, argument.ty)?);
                argument.ty = awaited(p.ctx, argument.ty)
                    .ok_or_else(|| p.error_at(start, "expected an `!async.value`"))?;
                arguments.push(argument);
                Ok(())
            })?;
        }
        state.set_operand_segments(p.ctx, &[dependencies.len(), arguments.len()]);
        state.result_types.push(token);
        state.result_types.extend(p.parse_arrow_types()?);
        p.parse_attr_dict_with_keyword(state)?;
        p.parse_body(state, &arguments)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (body, operands) = (self.body_region(ctx), self.body_operands(ctx));
        if !self.dependencies(ctx).is_empty() {
            p.print_operands_in(" [", self.dependencies(ctx), "]");
        }
        if !operands.is_empty() {
            p.write(" (");
            p.print_separated(operands.iter().zip(body.arguments(ctx)), |p, (&operand, &argument)| {
                p.print_operand(operand);
                p.write(" as ");
                p.print_operand(argument);
                p.write(": ");
                p.print_type(operand.ty(ctx));
                p.print_loc_of(argument);
            });
            p.write(")");
        }
        if !self.body_results(ctx).is_empty() {
            p.write(" -> ");
            p.print_result_types(self.result_types(ctx).skip(1));
        }
        p.print_attr_dict_with_keyword(self, &[]);
        p.write(" ");
        p.print_region(body, RegionStyle::WITHOUT_ARGUMENTS);
    }

    fn can_print(self, ctx: &Context) -> bool {
        let arguments = self.body_region(ctx).arguments(ctx).iter().map(|it| Some(it.ty(ctx)));
        arguments.eq(self.body_operands(ctx).iter().map(|it| awaited(ctx, it.ty(ctx))))
    }
}
