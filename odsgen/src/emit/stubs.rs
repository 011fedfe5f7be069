//! The hooks of a dialect, as impls for the user to fill in.

use super::{Code, put};
use crate::model::Model;

/// An impl of every hook whose methods are `todo!()`, to stand beside the generated items.
pub fn stubs(model: &Model) -> String {
    let mut code = Code::default();
    if model.hooks.is_empty() {
        put!(code, "// These definitions need no hooks.");
        return code.finish();
    }
    put!(code, "use odsgen_ir::prelude::*;");
    for hook in &model.hooks {
        code.blank();
        put!(code, "// For {}.", hook.reason.split_whitespace().collect::<Vec<_>>().join(" "));
        put!(code, "#[allow(unused_variables)]");
        put!(code, "impl {} for {} {{", hook.interface, hook.target);
        for (index, signature) in hook.methods.iter().enumerate() {
            if index > 0 {
                code.blank();
            }
            put!(code, "{signature} {{");
            put!(code, "todo!()");
            put!(code, "}}");
        }
        put!(code, "}}");
    }
    code.finish()
}
