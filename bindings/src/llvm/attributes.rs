//! The parts of attributes that no format can say.

use odsgen_ir::Int;
use odsgen_ir::prelude::*;

use super::{DwarfEncoding, DwarfOperation, eat_case, hooks};

fn is_conversion(ctx: &Context, parameters: &Parameters) -> bool {
    parameters.get(ctx, 0) == Some(DwarfOperation::LlvmConvert)
}

/// Integers. After its first, a conversion has encodings, which may have their names.
impl ParameterDirective for hooks::ExpressionArg {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let (has_encodings, mut arguments) = (is_conversion(p.ctx, parameters), Vec::<u64>::new());
        p.parse_separated(|p| {
            let named =
                (has_encodings && !arguments.is_empty()).then(|| eat_case::<DwarfEncoding>(p)).flatten();
            arguments.push(match named {
                Some(encoding) => encoding.value().into(),
                None if p.at("-") => p.parse_int::<i64>()?.cast_unsigned(),
                None => p.parse_int()?,
            });
            Ok(())
        })?;
        parameters.set(p.ctx, 1, arguments);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let has_encodings = is_conversion(p.ctx, parameters);
        let arguments = parameters.get::<&[u64]>(p.ctx, 1).unwrap_or_default();
        p.print_separated(arguments.iter().enumerate(), |p, (position, &argument)| {
            let encoding = u32::try_from(argument).ok().and_then(DwarfEncoding::from_value);
            match encoding.filter(|_| has_encodings && position == 1 && argument != 0) {
                Some(encoding) => p.write(encoding.as_str()),
                None => p.print_int(argument),
            }
        });
    }
}

/// `0, 255`, as signed numbers of the range's width, so that equal bits are one attribute.
impl ParameterDirective for hooks::WrappedBounds {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let width = parameters.get::<Type>(p.ctx, 0).and_then(|ty| ty.bit_width(p.ctx)).unwrap_or_default();
        let lower = p.parse_wide_int()?;
        p.expect(",")?;
        for (position, bound) in [(1, lower), (2, p.parse_wide_int()?)] {
            parameters.set(p.ctx, position, bound.wrapped(width, true));
        }
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let bounds = [1, 2].map(|position| parameters.get::<&Int>(p.ctx, position));
        p.print_separated(bounds.into_iter().flatten(), Printer::print_wide_int);
    }
}

/// `{<#type, 0>, <#other, 8>}`
impl ParameterSyntax for hooks::LlvmTbaaMemberAttrArray {
    fn parse(p: &mut Parser) -> Result<Literal> {
        let members: Vec<_> = p.collect_list("{", "}", |p| p.parse_stripped_attr("llvm.tbaa_member"))?;
        Ok(members.into())
    }

    fn print(p: &mut Printer, members: Attr) {
        let members = members.as_array(p.ctx).unwrap_or_default();
        p.print_list("{", "}", members, |p, &member| p.print_stripped_attr(member));
    }
}
