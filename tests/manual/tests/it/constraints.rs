use odsgen_ir::prelude::*;

odsgen_macros::include_ops!("Constraints.td");

impl TypePredicate for hooks::IsStorable {
    fn holds(ctx: &Context, ty: Type) -> bool {
        ty.is_scalar(ctx)
    }
}

#[test]
fn each_kind_of_constraint_is_checked() {
    let read = |types| crate::read(register, &format!("toy.make {types}"));
    assert!(read("vector<2xi8>, tensor<1x1xi8>, i8").starts_with("module"));
    assert!(read("vector<3xi8>, tensor<1x1xi8>, i8").contains("vector of even length"));
    assert!(read("vector<2xi8>, tensor<1xi8>, i8").contains("matrix"));
    assert!(read("vector<2xi8>, tensor<1x1xi8>, none").contains("storable type"));
}
