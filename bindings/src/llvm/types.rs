//! The syntax of types, which lose their `!llvm.` inside each other.

use odsgen_ir::prelude::*;

use super::{
    LLVMLabelType, LLVMMetadataType, LLVMPPCFP128Type, LLVMPointerType, LLVMTokenType, LLVMVoidType,
    LLVMX86AMXType, hooks,
};

/// Reads any type. One of this dialect may start with its mnemonic.
pub(super) fn parse_nested(p: &mut Parser) -> Result<Type> {
    let (start, mnemonic) = (p.save(), p.bump());
    let name = match mnemonic {
        "void" => return Ok(LLVMVoidType::get(p.ctx).into()),
        "token" => return Ok(LLVMTokenType::get(p.ctx).into()),
        "label" => return Ok(LLVMLabelType::get(p.ctx).into()),
        "metadata" => return Ok(LLVMMetadataType::get(p.ctx).into()),
        "x86_amx" => return Ok(LLVMX86AMXType::get(p.ctx).into()),
        "ppc_fp128" => return Ok(LLVMPPCFP128Type::get(p.ctx).into()),
        "ptr" if !p.at("<") => return Ok(LLVMPointerType::get(p.ctx, 0).into()),
        "ptr" => "llvm.ptr",
        "array" => "llvm.array",
        "func" => "llvm.func",
        "struct" => "llvm.struct",
        "target" => "llvm.target",
        _ => {
            p.restore(start);
            return p.parse_type();
        }
    };
    ensure!(p.at("<"), p.expected("`<`"));
    p.parse_stripped_type(name)
}

pub(super) fn print_nested(p: &mut Printer, ty: Type) {
    let ctx = p.ctx;
    // MLIR writes every float type in full.
    let own = ty.as_instance(ctx).filter(|it| it.def.dialect == "llvm" && !ty.is::<LLVMPPCFP128Type>(ctx));
    let Some(instance) = own else { return p.print_type(ty) };
    p.write(instance.def.mnemonic);
    if !instance.params.is_empty()
        && ty.cast::<LLVMPointerType>(ctx).is_none_or(|it| it.address_space(ctx) != 0)
    {
        p.print_stripped_type(ty);
    }
}

impl ParameterDirective for hooks::PrettyLLVMType {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        parse_nested(p).map(|ty| parameters.set(p.ctx, 0, ty))
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        parameters.get(p.ctx, 0).into_iter().for_each(|ty| print_nested(p, ty));
    }
}

fn types_at(ctx: &Context, parameters: &Parameters, position: usize) -> Vec<Type> {
    let types: &[Attr] = parameters.get(ctx, position).unwrap_or_default();
    types.iter().filter_map(|it| it.as_type(ctx)).collect()
}

/// `(i32, ptr, ...)`
impl ParameterDirective for hooks::FunctionTypes {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let (mut types, mut is_variadic) = (Vec::new(), false);
        p.parse_list("(", ")", |p| {
            ensure!(!is_variadic, p.error("nothing can follow `...`"));
            is_variadic = p.eat("...");
            if is_variadic { Ok(()) } else { parse_nested(p).map(|ty| types.push(ty)) }
        })?;
        parameters.set(p.ctx, 0, types);
        parameters.set(p.ctx, 1, is_variadic);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let ellipsis = (parameters.get(p.ctx, 1) == Some(true)).then_some(None);
        let entries = types_at(p.ctx, parameters, 0).into_iter().map(Some).chain(ellipsis);
        p.print_list("(", ")", entries, |p, entry| match entry {
            Some(ty) => print_nested(p, ty),
            None => p.write("..."),
        });
    }
}

/// `i32, f32, 1, 2`
impl ParameterDirective for hooks::ExtTypeParams {
    fn parse(p: &mut Parser, parameters: &mut Parameters) -> Result<()> {
        let (mut types, mut integers) = (Vec::new(), Vec::<u32>::new());
        p.parse_separated(|p| match p.at_number() || !integers.is_empty() {
            true => p.parse_int().map(|it| integers.push(it)),
            false => parse_nested(p).map(|it| types.push(it)),
        })?;
        parameters.set(p.ctx, 0, types);
        parameters.set(p.ctx, 1, integers);
        Ok(())
    }

    fn print(p: &mut Printer, parameters: &Parameters) {
        let (types, before) = (types_at(p.ctx, parameters, 0), p.written());
        p.print_types(types);
        for &integer in parameters.get::<&[u32]>(p.ctx, 1).unwrap_or_default() {
            p.write(if p.written() == before { "" } else { ", " });
            p.print_int(integer);
        }
    }
}
