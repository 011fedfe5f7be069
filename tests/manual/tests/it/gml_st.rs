use odsgen_dialects::gml_st::LoopOp;
use odsgen_ir::prelude::*;

#[test]
fn a_loop_is_read() {
    let text = r#"func.func private @add_tile(tensor<64xf32>, index, tensor<f32>) -> tensor<f32>
        %c0, %c8, %c64, %input, %zero = unrealized_conversion_cast to index, index, index, tensor<64xf32>, tensor<f32>
%sum = gml_st.loop (%i) = (%c0) to (%c64) step (%c8)
    ins (%x = %input: tensor<64xf32>) outs (%partial = %zero: tensor<f32>)
    iterators["reduction"] distribution["block_x"] {
  %next = func.call @add_tile(%x, %i, %partial) : (tensor<64xf32>, index, tensor<f32>) -> tensor<f32>
  gml_st.yield %next : tensor<f32>
}"#;
    assert!(crate::read(|_| {}, text).contains("gml_st.loop ("));
}

#[test]
fn a_loop_is_built() {
    let ctx = &mut crate::context(|_| {});
    let (mut b, [index, tensor]) = crate::in_block(ctx, ["index", "tensor<8xf32>"]);
    let [lower, upper, steps, inputs, outputs] = [[index], [index], [index], [tensor], [tensor]];
    let draft = LoopOp::build_loop(&lower, &upper, &steps, &inputs, &outputs, &["reduction"]);
    let op = b.create(draft.body(|b, counters, inputs, outputs| {
        assert_eq!([counters.len(), inputs.len(), outputs.len()], [1; 3]);
        assert_eq!(counters[0].ty(b), Type::INDEX);
    }));
    assert_eq!(op.induction_vars(&b).len(), 1);
}
