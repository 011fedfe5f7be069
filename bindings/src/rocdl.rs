//! ROCDL: the intrinsics of AMD's GPUs.

use odsgen_ir::prelude::*;

generated!("rocdl");

/// The types of a buffer's descriptor, its two offsets and its flags.
fn buffer_types(ctx: &Context) -> [Type; 4] {
    [Type::vector(ctx, &[4], Type::I32), Type::I32, Type::I32, Type::I32]
}

/// No text: these types are always the same.
impl CustomDirective for hooks::BufferTypes {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        args.iter_mut().zip(buffer_types(p.ctx)).for_each(|(arg, ty)| arg.types.push(ty));
        Ok(())
    }

    fn print(_: &mut OpPrinter, _: Op, _: &[PrintArg]) {}

    /// MLIR reads no dictionary here.
    fn can_print(op: Op, ctx: &Context) -> bool {
        op.attrs(ctx).is_empty() && op.operand_types(ctx).collect::<Vec<_>>().ends_with(&buffer_types(ctx))
    }
}
