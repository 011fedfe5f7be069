//! The syntax of ops that compute a value, and the types that it leaves out.

use odsgen_ir::prelude::*;

use super::{ExtractValueOp, GEPOp, InsertValueOp, LLVMArrayType, LLVMStructType, ShuffleVectorOp, hooks};

/// The case of an enum, as a string.
impl CustomDirective for hooks::Quoted {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        ensure!(p.at_string(), p.expected("a predicate in quotes"));
        args[0].parse_attr(p)
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        p.write("\"");
        args[0].print_attr(p);
        p.write("\"");
    }
}

impl TypeTransform for hooks::GetI1SameShape {
    fn transform(ctx: &Context, ty: Type) -> Option<Type> {
        Some(if ty.is_vector(ctx) { ty.with_element_type(ctx, Type::I1) } else { Type::I1 })
    }
}

impl TypeTransform for hooks::GetValAndBoolStructType {
    fn transform(ctx: &Context, ty: Type) -> Option<Type> {
        Some(LLVMStructType::literal(ctx, &[ty, Type::I1], false).into())
    }
}

impl GEPOp {
    /// Stands in `raw_constant_indices` for each of the `dynamic_indices`.
    pub const DYNAMIC_INDEX: i32 = i32::MIN;
}

/// `%i, 1`
impl CustomDirective for hooks::GEPIndices {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let mut indices = Vec::new();
        while indices.is_empty() || p.eat(",") {
            let (start, value) = (p.offset(), p.parse_optional_operand()?);
            let index = if value.is_some() { GEPOp::DYNAMIC_INDEX } else { p.parse_int()? };
            ensure!(
                value.is_some() || index != GEPOp::DYNAMIC_INDEX,
                p.error_at(start, "this index is too small")
            );
            args[0].operands.extend(value);
            indices.push(index);
        }
        args[1].set(p.ctx, indices);
        Ok(())
    }

    fn print(p: &mut OpPrinter, _: Op, args: &[PrintArg]) {
        let (mut values, indices) = (args[0].values.iter(), args[1].get::<&[i32]>(p.ctx).unwrap_or_default());
        p.print_separated(indices, |p, &index| {
            match (index == GEPOp::DYNAMIC_INDEX).then(|| values.next()) {
                Some(Some(&value)) => p.print_operand(value),
                _ => p.print_int(index),
            }
        });
    }

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<GEPOp>(ctx).is_some_and(|op| {
            let indices = op.raw_constant_indices(ctx);
            let dynamic = indices.iter().filter(|&&it| it == GEPOp::DYNAMIC_INDEX);
            !indices.is_empty() && dynamic.count() == op.dynamic_indices(ctx).len()
        })
    }
}

/// The type at a position in nested structs and arrays.
fn element_at(ctx: &Context, container: Type, position: &[i64]) -> Option<Type> {
    position.iter().try_fold(container, |ty, &index| match ty.cast::<LLVMArrayType>(ctx) {
        Some(array) => {
            (u64::try_from(index).ok()? < array.num_elements(ctx)).then(|| array.element_type(ctx))
        }
        None => ty.cast::<LLVMStructType>(ctx)?.fields(ctx).get(usize::try_from(index).ok()?).copied(),
    })
}

/// No text: the type follows from the container and the position.
impl CustomDirective for hooks::InsertExtractValueElementType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let (container, position) = (args[1].types[0], args[2].get(p.ctx).unwrap_or_default());
        let missing = || format!("`{}` has nothing at the position {position:?}", container.display(p.ctx));
        args[0].types.push(element_at(p.ctx, container, position).ok_or_else(|| p.error(missing()))?);
        Ok(())
    }

    fn print(_: &mut OpPrinter, _: Op, _: &[PrintArg]) {}

    fn can_print(op: Op, ctx: &Context) -> bool {
        let extracts = op.cast::<ExtractValueOp>(ctx).map(|op| (op.res(ctx), op.position(ctx)));
        let inserts = || op.cast::<InsertValueOp>(ctx).map(|op| (op.value(ctx), op.position(ctx)));
        extracts.or_else(inserts).is_some_and(|(element, position)| {
            element_at(ctx, op.operands(ctx)[0].ty(ctx), position) == Some(element.ty(ctx))
        })
    }
}

fn shuffled(ctx: &Context, vector: Type, mask: &[i32]) -> Option<Type> {
    let is_possible = vector.is_vector(ctx) && vector.rank(ctx) == Some(1) && !mask.is_empty();
    is_possible.then(|| vector.with_shape(ctx, &[mask.len() as i64])).flatten()
}

/// No text: the result is as long as the mask.
impl CustomDirective for hooks::ShuffleType {
    fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
        let result = shuffled(p.ctx, args[0].types[0], args[2].get(p.ctx).unwrap_or_default());
        args[1].types.push(result.ok_or_else(|| p.error("a shuffle needs vectors of rank 1, and a mask"))?);
        Ok(())
    }

    fn print(_: &mut OpPrinter, _: Op, _: &[PrintArg]) {}

    fn can_print(op: Op, ctx: &Context) -> bool {
        op.cast::<ShuffleVectorOp>(ctx)
            .is_some_and(|op| shuffled(ctx, op.v1(ctx).ty(ctx), op.mask(ctx)) == Some(op.res(ctx).ty(ctx)))
    }
}
