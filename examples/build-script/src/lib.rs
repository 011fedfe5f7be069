//! A dialect that build.rs generates. Unlike a macro's output, the Rust is a file that you can open.

/// The `image` dialect.
pub mod image {
    include!(concat!(env!("OUT_DIR"), "/image.rs"));
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use odsgen_ir::prelude::*;

    use super::image::{self, GreyOp, LoadOp};

    fn read(ctx: &mut Context, channels: u32) -> Result<ModuleOp> {
        // The body of a filter is made of arith's and linalg's ops.
        odsgen_dialects::register(ctx);
        image::register(ctx);
        let text = format!(
            r#"%pixels = image.load "cat.png" : tensor<4x4x{channels}xf32>
            %weights = arith.constant dense<[0.3, 0.6, 0.1]> : tensor<3xf32>
            %black = arith.constant dense<0.0> : tensor<4x4xf32>
            %grey = image.grey ins(%pixels, %weights : tensor<4x4x{channels}xf32>, tensor<3xf32>)
                outs(%black : tensor<4x4xf32>) -> tensor<4x4xf32>"#
        );
        odsgen_ir::parse(ctx, &text)
    }

    #[test]
    fn ops_of_both_files_work_together() -> Result<()> {
        let ctx = &mut Context::new();
        let grey = read(ctx, 3)?.walk(ctx).find_map(|op| op.cast::<GreyOp>(ctx)).unwrap();
        let load = grey.inputs(ctx)[0].defined_by::<LoadOp>(ctx).unwrap();
        assert_eq!(load.path(ctx), "cat.png");
        Ok(())
    }

    #[test]
    fn the_comprehension_gives_a_verifier() {
        expect!["`image.grey` runs loop #2 4 time(s), but dimension 0 of operand #1 has size 3"]
            .assert_eq(read(&mut Context::new(), 4).unwrap_err().message());
    }
}
