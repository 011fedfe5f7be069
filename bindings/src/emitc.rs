//! EmitC: the constructs of C and C++.

use odsgen_ir::prelude::*;

generated!("emitc");

/// `2x3x`
impl ParameterDirective for hooks::Sizes {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        p.parse_shape_prefix().map(|sizes| parameters.set(p.ctx, 0, &sizes[..]))
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        for &size in parameters.get::<&[i64]>(p.ctx, 0).unwrap_or_default() {
            p.print_dimension(size);
            p.write("x");
        }
    }
}

/// The type of a variable's initial value. That of an array is a tensor.
fn value_type(ctx: &Context, variable: Type) -> Type {
    variable
        .cast::<ArrayType>(ctx)
        .map_or(variable, |it| Type::tensor(ctx, it.shape(ctx), it.element_type(ctx)))
}

/// `type`, or `type = value`
impl CustomDirective for hooks::TypeAndValue {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let ty = p.parse_type()?;
        args[0].set(p.ctx, ty);
        if p.eat("=") {
            let ty = value_type(p.ctx, ty);
            args[1].attr =
                Some(if p.at_hash() { p.parse_attr()? } else { p.parse_attr_with_type(Some(ty))? });
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        args[0].print_attr(p);
        if let Some(value) = args[1].attr {
            p.write(" = ");
            p.print_attr_without_type(value);
        }
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        let wanted = op.attr(ctx, "type").and_then(|it| it.as_type(ctx)).map(|ty| value_type(ctx, ty));
        op.attr(ctx, "initial_value").is_none_or(|it| it.is::<OpaqueAttr>(ctx) || it.ty(ctx) == wanted)
    }
}

/// `"own.h"` or `<"standard.h">`
impl CustomSyntax for IncludeOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let is_standard = p.eat("<");
        p.parse_string().map(|file| state.set_attr(p.ctx, "include", Attr::string(p.ctx, &file)))?;
        if is_standard {
            state.set_attr(p.ctx, "is_standard_include", Attr::UNIT);
            p.expect(">")?;
        }
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let [open, close] = if self.is_standard_include(ctx) { [" <", ">"] } else { [" ", ""] };
        p.print_list(open, close, self.attr(ctx, "include"), Printer::print_attr);
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.attrs(ctx).is_empty()
    }
}

/// `case 1 {..} case 2 {..}`
impl CustomDirective for hooks::SwitchCases {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        p.parse_cases(args)
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.print_cases(args, RegionStyle::default());
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<SwitchOp>(ctx).is_some_and(|op| op.cases(ctx).len() == op.case_regions(ctx).len())
    }
}

/// `%i = %from to %to step %step : i32 { body } {attributes}`. Without a type, they are indices.
impl CustomSyntax for ForOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut counter = p.parse_untyped_argument(Type::INDEX)?;
        let bounds =
            ["=", "to", "step"].into_iter().map(|word| p.expect(word).and_then(|()| p.parse_operand()));
        let bounds = bounds.collect::<Result<Vec<_>>>()?;
        if p.eat(":") {
            counter.ty = p.parse_type()?;
        }
        p.resolve_operands_as(&bounds, counter.ty, &mut state.operands)?;
        p.parse_body(state, &[counter])?;
        p.parse_attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        let (body, ty) = (self.region(ctx), self.step(ctx).ty(ctx));
        let values = body.arguments(ctx).iter().chain(self.base().operands(ctx));
        for (word, &value) in [" ", " = ", " to ", " step "].into_iter().zip(values) {
            p.write(word);
            p.print_operand(value);
        }
        if ty != Type::INDEX {
            p.write(" : ");
            p.print_type(ty);
        }
        p.print_body(body);
        p.print_attr_dict(self, &[]);
    }

    fn can_print(self, ctx: &Context) -> bool {
        self.region(ctx).arguments(ctx).iter().map(|it| it.ty(ctx)).eq([self.step(ctx).ty(ctx)])
    }
}

/// `%a, %b noinline : (i32, i32) -> i32 { body }`. In the body, the names of the operands stand for its arguments.
impl CustomSyntax for ExpressionOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut operands = Vec::new();
        p.parse_operand_list(&mut operands)?;
        if p.eat("noinline") {
            state.set_attr(p.ctx, "do_not_inline", Attr::UNIT);
        }
        p.expect(":")?;
        let (types, results) = p.parse_function_type()?;
        p.resolve_operands(&operands, &types, &mut state.operands)?;
        state.result_types = results;
        let arguments: Vec<_> =
            operands.into_iter().zip(types).map(|(name, ty)| Argument::new(name, ty)).collect();
        p.parse_isolated_region(&arguments).map(|body| state.regions.push(body))
    }

    fn print(self, p: &mut OpPrinter) {
        let ctx = p.ctx;
        p.write(if self.do_not_inline(ctx) { " noinline : " } else { " : " });
        p.print_signature_of(self);
        p.print_body(self.region(ctx));
    }

    /// The printer gives no two values one name.
    fn can_print(self, ctx: &Context) -> bool {
        self.defs(ctx).is_empty() && self.region(ctx).arguments(ctx).is_empty() && self.attrs(ctx).is_empty()
    }
}
