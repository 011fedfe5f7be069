use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Toy.td");

impl Verify for TransposeOp {
    fn verify(self, ctx: &Context) -> Result<()> {
        let rank = self.input(ctx).ty(ctx).rank(ctx);
        ensure!(rank == Some(2), self.error(ctx, "needs a matrix as its input"));
        Ok(())
    }
}

#[test]
fn the_verifier_runs() {
    let text = r#"%0 = tensor.empty() : tensor<2xi8>
        "toy.transpose"(%0) : (tensor<2xi8>) -> tensor<2xi8>"#;
    assert_eq!(crate::read(register, text), "`toy.transpose` needs a matrix as its input");
}
