//! Reading and printing MLIR's own dialects.

#[test]
#[ignore = "needs MLIR's .td files under MLIR_PREFIX"]
fn each_dialect_prints_as_it_was_read() {
    let ctx = &mut odsgen_ir::Context::new();
    odsgen_dialects::register(ctx);
    odsgen_bindings::register(ctx);
    let text = include_str!("upstream.mlir");
    let module = odsgen_ir::parse(ctx, text).unwrap();
    assert_eq!(module.display(ctx).to_string().trim_end(), text.trim_end());
}
