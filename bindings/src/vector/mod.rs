//! Vectors of any rank, and moving them to and from memory.

mod mask;
mod products;
mod transfer;

use odsgen_ir::prelude::*;

generated!("vector");

/// The size of a dimension of a vector, and whether it is scalable.
type Dimension = (i64, bool);

/// `None` if the type is no vector.
fn dimensions(ctx: &Context, ty: Type) -> Option<Vec<Dimension>> {
    let sizes = ty.shape(ctx).filter(|_| ty.is_vector(ctx))?.iter().enumerate();
    Some(sizes.map(|(at, &size)| (size, ty.scalable_dims(ctx).get(at) == Some(&true))).collect())
}

fn vector_type(ctx: &Context, dimensions: impl IntoIterator<Item = Dimension>, element: Type) -> Type {
    let (shape, scalable): (Vec<_>, Vec<_>) = dimensions.into_iter().unzip();
    Type::scalable_vector(ctx, &shape, &scalable, element)
}

/// Reads `: type, type`.
fn parse_two_types(p: &mut OpParser) -> Result<[Type; 2]> {
    let first = p.parse_colon_type()?;
    p.expect(",")?;
    Ok([first, p.parse_type()?])
}

/// Reads `, %operand` if a comma comes next.
fn parse_further_operand(p: &mut OpParser) -> Result<Option<UnresolvedOperand>> {
    p.eat(",").then(|| p.parse_operand()).transpose()
}
