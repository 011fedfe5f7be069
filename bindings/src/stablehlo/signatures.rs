//! Directives that write a type or two where the others follow, and else the op's whole signature.
//!
//! The arguments of each are the types of the operands, and then that of the result.

use odsgen_ir::prelude::*;

use super::hooks;

/// Reads a signature of `operands` inputs and one result, or a type from which `expand` makes all of those.
fn parse_types<I: IntoIterator<Item = Type>>(
    p: &mut OpParser,
    operands: usize,
    expand: impl FnOnce(&mut OpParser, Type) -> Result<I>,
    mut take: impl FnMut(usize, Type),
) -> Result<()> {
    let start = p.offset();
    let ty = p.parse_type()?;
    match ty.as_function(p.ctx) {
        None => expand(p, ty)?.into_iter().take(operands + 1).enumerate().for_each(|(at, ty)| take(at, ty)),
        Some((inputs, &[result])) if inputs.len() == operands => {
            inputs.iter().chain([&result]).enumerate().for_each(|(at, &ty)| take(at, ty));
        }
        Some(_) => return Err(p.error_at(start, format!("expected {operands} input(s) and one result"))),
    }
    Ok(())
}

/// The same, where each argument is one type.
fn parse_each<I: IntoIterator<Item = Type>>(
    p: &mut OpParser,
    args: &mut [ParseArg],
    expand: impl FnOnce(&mut OpParser, Type) -> Result<I>,
) -> Result<()> {
    parse_types(p, args.len() - 1, expand, |at, ty| args[at].types.push(ty))
}

/// Writes the result's type if every operand has the type `implied`, and else the signature.
fn print_result_or_all(p: &mut OpPrinter, op: Op, implied: Option<Type>) {
    if op.operand_types(p.ctx).all(|ty| Some(ty) == implied) {
        p.print_types_of(op.results(p.ctx));
    } else {
        p.print_signature_of(op);
    }
}

fn result_type(ctx: &Context, op: Op) -> Type {
    op.result(ctx, 0).ty(ctx)
}

impl CustomDirective for hooks::SameOperandsAndResultType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        parse_each(p, args, |_, ty| Ok(std::iter::repeat(ty)))
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        print_result_or_all(p, op, Some(result_type(p.ctx, op)));
    }
}

/// Its arguments are the operands, their types and the result's type.
impl CustomDirective for hooks::VariadicSameOperandsAndResultType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let operands = args[0].operands.len();
        let take = |at, ty| args[if at < operands { 1 } else { 2 }].types.push(ty);
        parse_types(p, operands, |_, ty| Ok(std::iter::repeat(ty)), take)
    }

    fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
        hooks::SameOperandsAndResultType::print(p, op, args);
    }
}

/// The type of the real parts of a tensor of complex numbers.
pub(super) fn parts_of(ctx: &Context, ty: Type) -> Option<Type> {
    Some(ty.with_element_type(ctx, ty.element_type(ctx)?.as_complex(ctx)?))
}

impl CustomDirective for hooks::ComplexOpType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let start = p.offset();
        parse_each(p, args, |p, ty| {
            let part = parts_of(p.ctx, ty).map(|part| [part, part, ty]);
            part.ok_or_else(|| p.error_at(start, "expected a tensor of complex numbers, or a signature"))
        })
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        print_result_or_all(p, op, parts_of(p.ctx, result_type(p.ctx, op)));
    }
}

/// The predicate's type, and then the one that all the others have.
impl CustomDirective for hooks::SelectOpType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        parse_each(p, args, |p, predicate| {
            p.expect(",")?;
            p.parse_type().map(|ty| [predicate, ty, ty, ty])
        })
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        let result = result_type(p.ctx, op);
        if op.operand_types(p.ctx).skip(1).all(|ty| ty == result) {
            p.print_types_of(&op.operands(p.ctx)[..2]);
        } else {
            p.print_signature_of(op);
        }
    }
}

/// The tuple's type, whose members are the types of the operands.
impl CustomDirective for hooks::TupleOpType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let start = p.offset();
        let ty = p.parse_type()?;
        args[0].types.extend(ty.as_tuple(p.ctx).ok_or_else(|| p.error_at(start, "expected a tuple type"))?);
        args[1].types.push(ty);
        Ok(())
    }

    fn print(p: &mut OpPrinter, op: Op, _: &[PrintArg]) {
        p.print_types_of(op.results(p.ctx));
    }
}
