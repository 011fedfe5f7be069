//! A small language of matrices. `defs/ToyOps.td` defines it, its verifiers are here, and [`LOWER`] turns it
//! into ops that MLIR can run.

mod lower;

use odsgen_ir::prelude::*;

pub use lower::{LOWER, Scalars};

odsgen_macros::include_ops!("ToyOps.td");

impl Verify for ConstantOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let (rows, columns) = MatrixType::of(ctx, self.result(ctx)).size(ctx);
        let needed = rows.saturating_mul(columns);
        let given = self.entries(ctx).numbers(ctx).len();
        ensure!(given == needed, self.error(ctx, format!("has {given} entries, but its type has {needed}")));
        Ok(())
    }
}

impl Verify for MulOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let [(rows, width), (height, columns), result] = [self.lhs(ctx), self.rhs(ctx), self.result(ctx)]
            .map(|value| MatrixType::of(ctx, value).size(ctx));
        ensure!(width == height, self.error(ctx, format!("cannot pair {width} columns with {height} rows")));
        ensure!(result == (rows, columns), self.error(ctx, format!("gives a {rows} by {columns} matrix")));
        Ok(())
    }
}
