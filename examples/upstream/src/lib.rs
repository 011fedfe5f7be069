//! MLIR's `index` dialect. Its hooks exist only in C++, so they are optional: those written here are used,
//! and the others fall back.

use odsgen_ir::prelude::*;

include!(concat!(env!("OUT_DIR"), "/index.rs"));

impl Fold for AddOp {
    fn fold(self, ctx: &Context) -> Option<Folded> {
        (self.rhs(ctx).constant_i64(ctx)? == 0).then(|| self.lhs(ctx).into())
    }
}

#[cfg(test)]
mod tests {
    use odsgen_test_support::mlir;

    use super::*;

    #[test]
    #[ignore = "needs MLIR 22"]
    fn folds_and_prints_what_mlir_prints() -> Result<()> {
        let ctx = &mut Context::new();
        register(ctx);
        ctx.allow_unregistered(true);
        let text = r#"
            %zero = index.constant 0
            %bits = index.sizeof
            %sum = index.add %bits, %zero
            %fits = index.cmp ult(%sum, %bits)
            "test.keep"(%fits) : (i1) -> ()"#;
        let module = odsgen_ir::parse(ctx, text)?;
        odsgen_ir::rewrite::canonicalize(module, ctx)?;

        let compare = module.walk(ctx).find_map(|op| op.cast::<CmpOp>(ctx)).unwrap();
        assert_eq!(compare.pred(ctx), IndexCmpPredicate::ULT);
        assert!(compare.lhs(ctx).defined_by::<SizeOfOp>(ctx).is_some());
        let ours = module.display(ctx).to_string();
        assert_eq!(mlir::opt(&["--allow-unregistered-dialect"], &ours).trim_end(), ours);
        Ok(())
    }
}
