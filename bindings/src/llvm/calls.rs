//! The syntax of calls.

use odsgen_ir::interfaces::function::{ARG_ATTRS, RES_ATTRS, Signature};
use odsgen_ir::prelude::*;

use super::{CConv, CConvAttr, CallIntrinsicOp, TailCallKind, TailCallKindAttr, eat_case, hooks};

/// `fastcc`, or nothing.
impl CustomDirective for hooks::CallingConvention {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        args[0].attr = eat_case::<CConv>(p).map(|it| CConvAttr::get(p.ctx, it).into());
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let convention = args[0].get::<CConvAttr>(p.ctx).map(|it| it.calling_conv(p.ctx));
        p.write(convention.map_or("", CConv::as_str));
    }
}

/// `musttail`, or nothing.
impl CustomDirective for hooks::TailCall {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        args[0].attr = eat_case::<TailCallKind>(p).map(|it| TailCallKindAttr::get(p.ctx, it).into());
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let kind = args[0].get::<TailCallKindAttr>(p.ctx).map(|it| it.tail_call_kind(p.ctx));
        p.write(kind.map_or("", TailCallKind::as_str));
    }
}

/// `@f(%a)`, or `%pointer(%a)`, where the pointer is the first operand.
impl CustomDirective for hooks::Callee {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        match p.parse_optional_operand()? {
            Some(pointer) => args[1].operands.push(pointer),
            None => args[0].parse_attr(p)?,
        }
        p.parse_operands_in("(", ")").map(|arguments| args[1].operands.extend(arguments))
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let (pointer, arguments) = args[1].values.split_at(usize::from(args[0].attr.is_none()));
        args[0].print_attr(p);
        p.print_operands(pointer);
        p.print_operands_in("(", arguments, ")");
    }
}

/// `(i32 {llvm.noundef}) -> f32`. The type of the pointer comes first in a call that has a callee's place, and no callee.
impl CustomDirective for hooks::CallType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        if args.get(4).is_some_and(|callee| callee.attr.is_none()) {
            args[0].types.push(p.parse_type()?);
            p.expect(",")?;
        }
        let (start, signature) = (p.offset(), Signature::parse_call(p)?);
        ensure!(signature.results.len() < 2, p.error_at(start, "a call has at most one result"));
        let is_void = |ty: &Type| ty.is::<super::LLVMVoidType>(p.ctx);
        ensure!(!signature.results.iter().any(is_void), p.error_at(start, "write `()` for no result"));
        args[0].types.extend(signature.inputs);
        args[1].types.extend(signature.results);
        (args[2].attr, args[3].attr) = (signature.arg_attrs, signature.res_attrs);
        Ok(())
    }

    fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
        let ctx = p.ctx;
        let mut inputs = args[0].types(ctx);
        if args.get(4).is_some_and(|callee| callee.attr.is_none()) {
            p.print_types(inputs.next());
            p.write(", ");
        }
        Signature::of(op, ctx, inputs, args[1].types(ctx)).print_call(p);
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        let is_direct = op.is::<CallIntrinsicOp>(ctx) || op.attr(ctx, "callee").is_some();
        let sizes = op.attr(ctx, "operandSegmentSizes").and_then(|it| it.as_slice::<i32>(ctx));
        let operands = sizes.and_then(<[_]>::first).map_or(0, |&count| count as usize);
        let fits = |name, count| {
            op.attr(ctx, name).and_then(|it| it.as_array(ctx)).is_none_or(|it| it.len() == count)
        };
        operands.checked_sub(usize::from(!is_direct)).is_some_and(|count| fits(ARG_ATTRS, count))
            && fits(RES_ATTRS, op.results(ctx).len())
    }
}

/// `(%a, %b : i32, f32)` or `()`
pub(super) fn parse_operands_with_types(
    p: &mut OpParser,
    operands: &mut ParseArg,
    types: &mut ParseArg,
) -> Result<()> {
    p.expect("(")?;
    if !p.at(")") {
        p.parse_operand_list(&mut operands.operands)?;
        p.expect(":")?;
        p.parse_type_list(&mut types.types)?;
    }
    ensure!(operands.operands.len() == types.types.len(), p.error("each operand needs one type"));
    p.expect(")")
}

/// `["tag"(%a : i32), "other"()]`, or nothing.
impl CustomDirective for hooks::OpBundles {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let [operands, types, tags] = args else { unreachable!("the format passes three arguments") };
        if !p.eat("[") {
            return Ok(());
        }
        let mut names = Vec::new();
        while if names.is_empty() { !p.at("]") } else { p.eat(",") } {
            let name = p.parse_string()?;
            names.push(Attr::string(p.ctx, &name));
            parse_operands_with_types(p, operands, types)?;
            operands.end_list();
        }
        tags.attr = (!names.is_empty()).then(|| Attr::array(p.ctx, &names));
        p.expect("]")
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let tags: &[Attr] = args[2].get(p.ctx).unwrap_or_default();
        p.write("[");
        p.print_separated(tags.iter().zip(args[0].lists()), |p, (&tag, operands)| {
            p.print_attr(tag);
            p.write("(");
            if !operands.is_empty() {
                p.print_typed_operands(operands);
            }
            p.write(")");
        });
        p.write("]");
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        let tags = op.attr(ctx, "op_bundle_tags").and_then(|it| it.as_array(ctx)).unwrap_or_default();
        let sizes =
            op.attr(ctx, "op_bundle_sizes").and_then(|it| it.as_slice::<i32>(ctx)).unwrap_or_default();
        let is_plain = |&tag: &Attr| tag.as_str(ctx).is_some_and(|text| Attr::string(ctx, text) == tag);
        tags.len() == sizes.len() && tags.iter().all(is_plain)
    }
}
