use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Rules.td", hooks = "optional");

#[test]
fn both_rules_apply() {
    let text = r#"func.func @f(%x: i64, %m: tensor<2x2xi8>) -> (i64, tensor<2x2xi8>) {
        %0 = toy.scale %x by 2
        %1 = toy.scale %0 by 3
        %2 = "toy.transpose"(%m) : (tensor<2x2xi8>) -> tensor<2x2xi8>
        %3 = "toy.transpose"(%2) : (tensor<2x2xi8>) -> tensor<2x2xi8>
        return %1, %3 : i64, tensor<2x2xi8>
    }"#;
    let apply = |module, ctx: &mut Context| {
        let mut patterns = Patterns::new();
        patterns.add_rules(rules::ALL);
        patterns.apply(module, ctx)
    };
    let printed = crate::after(apply, register, text);
    assert!(printed.contains("toy.scale %arg0 by 6") && printed.contains(", %arg1 : i64"), "{printed}");
}
