//! The custom directives in the formats of `gpu`.

use odsgen_ir::prelude::*;

use super::{AsyncTokenType, LaunchFuncOp, SelectObjectAttr, hooks};

/// `16x16x`
impl ParameterDirective for hooks::ShapePrefix {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let shape = p.parse_shape_prefix()?;
        parameters.set(p.ctx, 0, &shape[..]);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        for &size in parameters.get::<&[i64]>(p.ctx, 0).unwrap_or_default() {
            p.print_dimension(size);
            p.write("x");
        }
    }
}

/// Reads `async? [%tokens]?`, and gives the type of any result, and the tokens.
pub(super) fn parse_dependencies(p: &mut OpParser) -> Result<(Option<Type>, Vec<UnresolvedOperand>)> {
    let result = p.eat("async").then(|| *AsyncTokenType::get(p.ctx));
    Ok((result, if p.at("[") { p.parse_operands_in("[", "]")? } else { Vec::new() }))
}

pub(super) fn print_dependencies(p: &mut OpPrinter, is_async: bool, tokens: &[Value]) {
    p.write(if is_async { "async" } else { "" });
    if !tokens.is_empty() {
        p.print_operands_in(if is_async { " [" } else { "[" }, tokens, "]");
    }
}

impl CustomDirective for hooks::AsyncDependencies {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let result;
        (result, args[1].operands) = parse_dependencies(p)?;
        args[0].types.extend(result);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        print_dependencies(p, !args[0].values.is_empty(), args[1].values);
    }
}

/// `: type` for all sizes of a launch, unless they are indices. The second argument is the size of any clusters.
impl CustomDirective for hooks::LaunchDimType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let ty = if p.eat(":") { p.parse_type()? } else { Type::INDEX };
        let of_clusters = args[1].operands.first().map(|_| ty);
        args[0].types.push(ty);
        args[2..].iter_mut().for_each(|size| size.types.extend(of_clusters));
        Ok(())
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<LaunchFuncOp>(ctx).is_some_and(|op| {
            let sizes = [op.cluster_size_x(ctx), op.cluster_size_y(ctx), op.cluster_size_z(ctx)];
            sizes.iter().flatten().all(|size| size.ty(ctx) == op.grid_size_x(ctx).ty(ctx))
        })
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        if args[0].types(p.ctx).ne([Type::INDEX]) {
            p.write(": ");
            p.print_types_of(args[0].values);
        }
    }
}

/// `args(%a : type, %b : type)`, or nothing.
impl CustomDirective for hooks::LaunchFuncOperands {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if !p.eat("args") {
            return Ok(());
        }
        p.parse_in_parentheses(|p| {
            args[0].operands.push(p.parse_operand()?);
            p.parse_colon_type().map(|ty| args[1].types.push(ty))
        })
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        if !args[0].values.is_empty() {
            p.write("args(");
            p.print_separated(args[0].values, |p, &value| p.print_typed_operands(&[value]));
            p.write(")");
        }
    }
}

/// `<attribute>`, or nothing for the handler that takes the first object.
impl CustomDirective for hooks::OffloadingHandler {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let given = p.at("<").then(|| p.parse_angled(Parser::parse_attr)).transpose()?;
        args[0].attr = given.or_else(|| Some(*SelectObjectAttr::get(p.ctx, None)));
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        if let Some(handler) = args[0].attr.filter(|&it| it != *SelectObjectAttr::get(p.ctx, None)) {
            p.write("<");
            p.print_attr(handler);
            p.write(">");
        }
    }
}
