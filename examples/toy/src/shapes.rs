//! Shape inference: a rule for each op, and a dataflow analysis that follows the rules through loops.

use odsgen_ir::prelude::*;
use odsgen_passes::analysis::Analysis;

use crate::{
    AddOp, CastOp, DynShapeRule, InferShapes, MatrixType, MulOp, ShapeRule, TransposeOp, UnshapedType,
    size_of,
};

impl ShapeRule for CastOp {
    fn result_size(self, _: &Context, operands: &[[u32; 2]]) -> Result<[u32; 2]> {
        Ok(operands[0])
    }
}

impl ShapeRule for TransposeOp {
    fn result_size(self, _: &Context, operands: &[[u32; 2]]) -> Result<[u32; 2]> {
        Ok([operands[0][1], operands[0][0]])
    }
}

impl ShapeRule for AddOp {
    fn result_size(self, ctx: &Context, operands: &[[u32; 2]]) -> Result<[u32; 2]> {
        ensure!(operands[0] == operands[1], self.error(ctx, "needs two matrices of one shape"));
        Ok(operands[0])
    }
}

impl ShapeRule for MulOp {
    fn result_size(self, ctx: &Context, operands: &[[u32; 2]]) -> Result<[u32; 2]> {
        let ([rows, width], [height, columns]) = (operands[0], operands[1]);
        ensure!(width == height, self.error(ctx, format!("cannot pair {width} columns with {height} rows")));
        Ok([rows, columns])
    }
}

/// Holds the shapes that an op has against its rule.
pub(crate) fn verify(op: DynShapeRule, ctx: &Context) -> Result<()> {
    let sizes: Option<Vec<_>> = op.operands(ctx).iter().map(|&operand| size_of(ctx, operand)).collect();
    let Some(sizes) = sizes else { return Ok(()) };
    let [rows, columns] = op.result_size(ctx, &sizes)?;
    let fits = size_of(ctx, op.result(ctx, 0)).is_none_or(|size| size == [rows, columns]);
    ensure!(fits, op.error(ctx, format!("gives a {rows} by {columns} matrix")));
    Ok(())
}

/// The fact of a value is the most exact type that it could have.
struct Shapes;

impl Analysis for Shapes {
    type Fact = Type;

    fn unknown(&self, ctx: &Context, value: Value) -> Type {
        value.ty(ctx)
    }

    fn join(&self, ctx: &Context, first: &Type, second: &Type) -> Type {
        if first == second { *first } else { *UnshapedType::get(ctx) }
    }

    fn transfer(&mut self, ctx: &mut Context, op: Op, operands: &[Type]) -> Vec<Type> {
        let infer = || {
            let sizes = operands.iter().map(|ty| Some(ty.cast::<MatrixType>(ctx)?.size(ctx)));
            let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
            let [rows, columns] = op.cast::<DynShapeRule>(ctx)?.result_size(ctx, &sizes).ok()?;
            Some(self.retyped(ctx, &MatrixType::get(ctx, rows, columns), op.result(ctx, 0)))
        };
        Vec::from_iter(infer())
    }

    fn retyped(&self, ctx: &Context, fact: &Type, to: Value) -> Type {
        if to.ty(ctx).is::<UnshapedType>(ctx) { *fact } else { to.ty(ctx) }
    }
}

impl RunPass for InferShapes {
    fn run(&self, function: Op, ctx: &mut Context) -> Result<()> {
        let solution = Shapes.solve(function, ctx);
        let mut unknown = None;
        for op in function.walk(ctx).filter(|op| op.dialect(ctx) == "toy").collect::<Vec<_>>() {
            let arguments = op.regions(ctx).iter().flat_map(|region| region.arguments(ctx));
            for value in op.results(ctx).iter().chain(arguments).copied().collect::<Vec<_>>() {
                match solution.fact(value) {
                    Some(ty) if ty.is::<UnshapedType>(ctx) => unknown = unknown.or(Some(op)),
                    Some(&ty) if ty != value.ty(ctx) => {
                        set_shape(ctx, value, ty);
                        self.shaped.add(1);
                    }
                    _ => {}
                }
            }
        }
        // Shapes that do not fit each other show only now.
        function.verify(ctx)?;
        unknown.filter(|_| self.strict).map_or(Ok(()), |op| Err(op.error(ctx, "has no known shape")))
    }
}

/// Ops of other dialects, such as calls, go on seeing the old type.
fn set_shape(ctx: &mut Context, value: Value, ty: Type) {
    for it in value.uses(ctx).filter(|it| it.op.dialect(ctx) != "toy").collect::<Vec<_>>() {
        let b = &mut Builder::before(ctx, it.op);
        let cast = b.create(CastOp::build(value.ty(b), value)).result(b);
        it.set(b, cast);
    }
    value.set_type(ctx, ty);
}
