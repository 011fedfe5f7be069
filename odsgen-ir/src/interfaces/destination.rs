//! Ops in destination-passing style.

use std::ops::Range;

use crate::{Context, Op, Result, Value, interface};

interface! {
    /// An op that is handed the tensors or buffers that it fills. Each such tensor is tied to a result.
    pub trait DestinationStyle for Op {
        /// Those operands, as one slice of [`Op::operands`]; an accessor gives one.
        fn dps_inits(self, ctx: &Context) -> &[Value];
    }
    pub struct DynDestinationStyle(Op) = "mlir::DestinationStyleOpInterface" as DestinationStyleOpInterface;
    verify_regions = verify_destinations;
}

impl DynDestinationStyle {
    /// The positions of the destinations among the operands.
    pub fn init_positions(self, ctx: &Context) -> Range<usize> {
        self.operand_positions(ctx, self.dps_inits(ctx)).unwrap_or_default()
    }

    /// The operands that are not destinations.
    pub fn dps_inputs(self, ctx: &Context) -> impl Iterator<Item = Value> {
        let (inits, operands) = (self.init_positions(ctx), self.operands(ctx));
        operands[..inits.start].iter().chain(&operands[inits.end..]).copied()
    }

    /// The result that is tied to the operand at a position, if that is a destination tensor.
    pub fn tied_result(self, ctx: &Context, operand: usize) -> Option<Value> {
        let inits = self.init_positions(ctx);
        let is_tied = inits.contains(&operand) && self.operands(ctx)[operand].ty(ctx).is_tensor(ctx);
        is_tied.then(|| self.results(ctx).get(operand - inits.start).copied())?
    }

    /// Whether some operand is a tensor, and none is a memref.
    pub fn has_pure_tensor_semantics(self, ctx: &Context) -> bool {
        self.operand_kinds(ctx) == (true, false)
    }

    /// Whether some operand is a memref, and none is a tensor.
    pub fn has_pure_buffer_semantics(self, ctx: &Context) -> bool {
        self.operand_kinds(ctx) == (false, true)
    }

    fn operand_kinds(self, ctx: &Context) -> (bool, bool) {
        let types = || self.operands(ctx).iter().map(|operand| operand.ty(ctx));
        (types().any(|ty| ty.is_tensor(ctx)), types().any(|ty| ty.is_memref(ctx)))
    }
}

fn verify_destinations(op: DynDestinationStyle, ctx: &Context) -> Result<()> {
    let (inits, results) = (op.dps_inits(ctx), op.results(ctx));
    if !inits.is_empty() && op.operand_positions(ctx, inits).is_none() {
        return Err(
            op.error(ctx, "has a `dps_inits` that gives something other than a slice of its operands")
        );
    }
    let types = || inits.iter().map(|init| init.ty(ctx)).enumerate();
    if let Some((index, ty)) = types().find(|(_, ty)| !ty.is_tensor(ctx) && !ty.is_memref(ctx)) {
        let ty = ty.display(ctx);
        return Err(
            op.error(ctx, format!("needs destination #{index} to be a tensor or a memref, but it is `{ty}`"))
        );
    }
    let tensors = || types().filter(|(_, ty)| ty.is_tensor(ctx));
    let (taken, given) =
        (tensors().count(), results.iter().filter(|result| result.ty(ctx).is_tensor(ctx)).count());
    if taken != given {
        return Err(op.error(ctx, format!("has {taken} destination tensor(s), but {given} tensor result(s)")));
    }
    match tensors().find(|&(index, ty)| results.get(index).map(|result| result.ty(ctx)) != Some(ty)) {
        Some((index, ty)) => Err(op.error(
            ctx,
            format!("needs result #{index} to have the type of its destination, `{}`", ty.display(ctx)),
        )),
        None => Ok(()),
    }
}
