//! Values of type `index` for what is known when the IR is built.

use odsgen_ir::prelude::*;

use super::ConstantOp;

/// The value of an index: the one that it holds, or else a new constant.
pub fn index_value(b: &mut Builder, index: impl Into<Mixed>) -> Value {
    match index.into() {
        Mixed::Static(value) => b.create(ConstantOp::build(Attr::int(b, Type::INDEX, value))).result(b),
        Mixed::Dynamic(value) => value,
    }
}
