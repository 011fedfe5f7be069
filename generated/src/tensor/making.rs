//! The hooks of the ops that make a tensor from parts.

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

use super::{ConcatOp, GenerateOp, PadOp};
use crate::shaped::{plus, same_elements, shape, show};

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        verify_element_region(ctx, *self, self.body(ctx), self.result(ctx))
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, ctx: &Context) -> Result<()> {
        verify_element_region(ctx, *self, self.region(ctx), self.result(ctx))
    }
}

/// The region must take the indices of an element of `tensor`, and yield that element.
fn verify_element_region(ctx: &Context, op: Op, region: Region, tensor: Value) -> Result<()> {
    let (rank, element) = (shape(ctx, tensor).len(), tensor.ty(ctx).element_type_or_self(ctx));
    let arguments = region.arguments(ctx);
    if arguments.len() != rank || arguments.iter().any(|argument| argument.ty(ctx) != Type::INDEX) {
        return Err(op.error(
            ctx,
            format!("needs a region that takes {rank} index argument(s), one for each dimension"),
        ));
    }
    match region.ops(ctx).next_back() {
        Some(last) if last.operand_types(ctx).eq([element]) => Ok(()),
        _ => Err(
            op.error(ctx, format!("needs its region to yield the element type, `{}`", element.display(ctx)))
        ),
    }
}

impl Verify for PadOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (source, result) = (shape(ctx, self.source(ctx)), shape(ctx, self.result(ctx)));
        let (low, high) = (self.static_low(ctx), self.static_high(ctx));
        for (name, constants, values) in
            [("low paddings", low, self.low(ctx)), ("high paddings", high, self.high(ctx))]
        {
            MixedList { constants, values }.verify(*self, ctx, name, source.len())?;
        }
        let padded: Vec<_> =
            (0..source.len()).map(|dim| plus(source[dim], plus(low[dim], high[dim]))).collect();
        if padded.len() != result.len()
            || padded.iter().zip(result).any(|(&known, &it)| known != DYNAMIC && known != it)
        {
            return Err(self.error(
                ctx,
                format!("pads to the shape {}, but its result has {}", show(&padded), show(result)),
            ));
        }
        Ok(())
    }
}

impl Verify for ConcatOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (inputs, result) = (self.inputs(ctx), shape(ctx, self.result(ctx)));
        if inputs.is_empty() || inputs.iter().any(|&input| shape(ctx, input).len() != result.len()) {
            return Err(self.error(ctx, "needs one or more inputs, all of the rank of its result"));
        }
        inputs.iter().try_for_each(|&input| same_elements(ctx, *self, input, self.result(ctx)))?;
        let Some(joined) = usize::try_from(self.dim(ctx)).ok().filter(|&dim| dim < result.len()) else {
            return Err(self.error(ctx, format!("has no dimension {} to join along", self.dim(ctx))));
        };
        for (dim, &extent) in result.iter().enumerate() {
            let mut extents: Vec<_> = inputs.iter().map(|&input| shape(ctx, input)[dim]).collect();
            if dim == joined {
                extents = vec![extents.into_iter().fold(0, plus)];
            }
            let mut known = extents.into_iter().chain([extent]).filter(|&it| it != DYNAMIC);
            if let Some((first, other)) =
                known.next().and_then(|first| Some((first, known.find(|&it| it != first)?)))
            {
                return Err(
                    self.error(ctx, format!("has both {first} and {other} as the size of dimension {dim}"))
                );
            }
        }
        Ok(())
    }
}
