//! The ops whose regions say what to compute for each element.

use odsgen_ir::interfaces::check_types;
use odsgen_ir::prelude::*;

use super::{BinaryOp, ForeachOp, ReduceOp, SelectOp, SparseTensorType, UnaryOp, YieldOp};
use crate::arith::ConstantOp;

impl Verify for UnaryOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (input, output) = (self.x(ctx).ty(ctx), self.output(ctx).ty(ctx));
        check_formula(ctx, *self, "the `present` region", self.present_region(ctx), &[input], output)?;
        let absent = self.absent_region(ctx);
        let Some(value) = check_formula(ctx, *self, "the `absent` region", absent, &[], output)? else {
            return Ok(());
        };
        // It stands for all missing elements at once, so it cannot vary with the enclosing loop.
        let is_local = [absent.entry(ctx), self.parent_block(ctx)].contains(&value.parent_block(ctx));
        if is_local && value.defined_by::<ConstantOp>(ctx).is_none() {
            let what = value.defining_op(ctx).map_or("an argument of", |_| "a value computed in it or in");
            return Err(
                self.error(ctx, format!("cannot have the `absent` region yield {what} the enclosing block"))
            );
        }
        Ok(())
    }
}

impl Verify for BinaryOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let [x, y, output] = [self.x(ctx), self.y(ctx), self.output(ctx)].map(|value| value.ty(ctx));
        check_formula(ctx, *self, "the `overlap` region", self.overlap_region(ctx), &[x, y], output)?;
        let sides = [
            ("the `left` region", self.left_region(ctx), self.left_identity(ctx), x),
            ("the `right` region", self.right_region(ctx), self.right_identity(ctx), y),
        ];
        for (name, region, is_identity, input) in sides {
            check_formula(ctx, *self, name, region, &[input], output)?;
            let fault = |why| self.error(ctx, format!("cannot have `identity` for {name}, {why}"));
            ensure!(!is_identity || region.is_empty(ctx), fault("which is not empty"));
            ensure!(!is_identity || input == output, fault("whose operand's type is not the result's"));
        }
        Ok(())
    }
}

impl Verify for ReduceOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let ty = self.x(ctx).ty(ctx);
        check_formula(ctx, *self, "its region", self.region(ctx), &[ty, ty], ty).map(drop)
    }
}

impl Verify for SelectOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        check_formula(ctx, *self, "its region", self.region(ctx), &[self.x(ctx).ty(ctx)], Type::I1).map(drop)
    }
}

/// Fails unless a region is empty or computes an `output` from `inputs`. Gives the value that it yields.
fn check_formula(
    ctx: &Context,
    op: Op,
    name: &str,
    region: Region,
    inputs: &[Type],
    output: Type,
) -> Result<Option<Value>> {
    let Some(block) = region.entry(ctx) else { return Ok(None) };
    let fault = |what: String| op.error(ctx, format!("needs {name} to {what}"));
    ensure!(block.arguments(ctx).len() == inputs.len(), fault(format!("take {} argument(s)", inputs.len())));
    for (index, (argument, &input)) in block.argument_types(ctx).zip(inputs).enumerate() {
        ensure!(argument == input, fault(format!("take `{}` as argument #{index}", input.display(ctx))));
    }
    let terminator = block.last_op(ctx).and_then(|last| last.cast::<YieldOp>(ctx));
    let terminator = terminator.ok_or_else(|| fault("end with `sparse_tensor.yield`".into()))?;
    let value = terminator.single_result(ctx).filter(|value| value.ty(ctx) == output);
    value.map(Some).ok_or_else(|| fault(format!("yield one value of type `{}`", output.display(ctx))))
}

impl Verify for ForeachOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (tensor, arguments) = (self.tensor(ctx).ty(ctx), self.region(ctx).arguments(ctx));
        let dims = tensor.rank(ctx).unwrap_or(0);
        let levels = SparseTensorType::new(ctx, tensor).map_or(dims, |it| it.encoding.lvl_rank(ctx));
        ensure!(
            self.order(ctx).is_none_or(|order| order.dims as usize == levels),
            self.error(ctx, format!("needs an `order` over {levels} level(s)"))
        );
        let count = dims + 1 + self.init_args(ctx).len();
        ensure!(
            arguments.len() == count,
            self.error(
                ctx,
                format!("needs {count} block argument(s): coordinates, element and carried values")
            )
        );
        check_carried(ctx, *self, "the initial values", self.init_args(ctx))?;
        check_carried(ctx, *self, "the yielded values", yielded(ctx, self.region(ctx)))?;
        for (index, argument) in arguments[..=dims].iter().enumerate() {
            let (what, ty) = if index < dims {
                ("a coordinate", Type::INDEX)
            } else {
                ("the element", tensor.element_type_or_self(ctx))
            };
            ensure!(
                argument.ty(ctx) == ty,
                self.error(
                    ctx,
                    format!("needs block argument #{index}, {what}, to be `{}`", ty.display(ctx))
                )
            );
        }
        Ok(())
    }
}

/// The operands of the op that ends a loop's body.
pub(super) fn yielded(ctx: &Context, body: Region) -> &[Value] {
    body.ops(ctx).next_back().map_or(&[], |last| last.operands(ctx))
}

/// Fails unless `values` are like the results of a loop in number and type.
pub(super) fn check_carried(ctx: &Context, op: Op, what: &str, values: &[Value]) -> Result<()> {
    check_types(op, ctx, (values, what), (op.results(ctx), "the results"))
}
