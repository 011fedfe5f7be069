//! What `odsgen check` prints for sound definitions.

use crate::model::{Hook, Model};
use crate::source::{SourceMap, Span};
use crate::tablegen::plural;

pub fn describe(model: &Model, hooks: &[&Hook], shows_omitted: bool, sources: &SourceMap) -> String {
    let line = |span: Span, text: &str| match sources.position(span) {
        Some(at) => format!("  {}:{}:{}: {text}\n", at.path.display(), at.line, at.column),
        None => format!("  {text}\n"),
    };
    let (ops, rules) = (plural(model.ops.len(), "op"), plural(model.rules.len(), "rule"));
    let mut text = match (model.dialect.name.as_str(), model.rules.len()) {
        ("", 0) => "The definitions have no errors.\n".to_owned(),
        ("", _) => format!("The definitions have {rules} and no errors.\n"),
        (name, 0) => format!("`{name}` has {ops} and no errors.\n"),
        (name, _) => format!("`{name}` has {ops}, {rules} and no errors.\n"),
    };
    if !hooks.is_empty() {
        text +=
            &format!("\n{} to implement, which `odsgen stubs` writes out:\n", plural(hooks.len(), "hook"));
        for hook in hooks {
            text += &line(
                hook.span,
                &format!("impl {} for {}, for {}", hook.interface, hook.target, hook.reason),
            );
        }
    }
    if shows_omitted && !model.omitted.is_empty() {
        text += "\nLeft out, having no Rust counterpart:\n";
        text.extend(model.omitted.iter().map(|omitted| line(omitted.span, &omitted.what)));
    }
    text
}
