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
    // The prelude may have these names too, and two glob imports would leave them ambiguous.
    let mut contested: Vec<_> = model.ops.iter().map(|op| op.rust_name.as_str()).collect();
    contested.retain(|name| !name.ends_with("Op") || matches!(*name, "Op" | "ModuleOp"));
    if !contested.is_empty() {
        code.list("pub use self::odsgen_generated::{", contested, "};");
    }
    for hook in &model.hooks {
        code.blank();
        put!(code, "// For {}.", crate::markdown::inline(&hook.reason.replace('\n', " ")));
        put!(code, "#[allow(unused_variables)]");
        put!(code, "impl {} for {} {{", unshadowed(model, &hook.interface.to_string()), hook.target);
        for (index, signature) in hook.methods.iter().enumerate() {
            if index > 0 {
                code.blank();
            }
            put!(code, "{} {{", unshadowed(model, signature));
            put!(code, "todo!()");
            put!(code, "}}");
        }
        put!(code, "}}");
    }
    code.finish()
}

/// Gives the full path of each name that an op has taken, as one called `Result` does.
fn unshadowed(model: &Model, rust: &str) -> String {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':');
    let mut text = String::new();
    for piece in rust.split_inclusive(|c| !is_part(c)) {
        let word = piece.trim_end_matches(|c| !is_part(c));
        let could_be_ours = word == "Op" || word.starts_with(char::is_uppercase) && !word.ends_with("Op");
        if could_be_ours && model.ops.iter().any(|op| op.rust_name == word) {
            let is_standard = matches!(word, "Option" | "Vec" | "String" | "Box" | "FnMut");
            text.push_str(if is_standard { "std::prelude::v1::" } else { "odsgen_ir::prelude::" });
        }
        text.push_str(piece);
    }
    text
}
