//! Computations on shapes.

use odsgen_ir::prelude::*;

generated!("shape");

/// `[1, 2]`, for a tensor of indices.
impl CustomDirective for hooks::Extents {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let extents: Vec<_> =
            p.collect_list("[", "]", |p| p.parse_int().map(|it| Attr::int(p.ctx, Type::INDEX, it)))?;
        let ty = Type::tensor(p.ctx, &[extents.len() as i64], Type::INDEX);
        args[0].attr = Attr::dense_from_attrs(p.ctx, ty, &extents);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let extents =
            args[0].attr.and_then(|it| it.as_dense_elements(ctx)).into_iter().flat_map(|it| it.values(ctx));
        p.print_list("[", "]", extents, Printer::print_attr_without_type);
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        let extents = op.attr(ctx, "shape").and_then(|it| it.as_dense_elements(ctx));
        extents.is_some_and(|it| it.ty() == Type::tensor(ctx, &[it.len(ctx) as i64], Type::INDEX))
    }
}

/// `-> types`, or nothing. A reduction's initial values have them too.
impl CustomDirective for hooks::Results {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let types = p.parse_arrow_types()?;
        args.iter_mut().for_each(|arg| arg.types.extend_from_slice(&types));
        Ok(())
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        if op.is::<AssumingOp>(p.ctx) { p.print_arrow_type_list(op) } else { p.print_arrow_types(op) }
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.is::<AssumingOp>(ctx) || op.operand_types(ctx).skip(1).eq(op.result_types(ctx))
    }
}
