//! What `odsgen check` prints for sound definitions.

use crate::model::{Hook, Model};
use crate::source::{SourceMap, Span};
use crate::tablegen::plural;

pub fn describe(model: &Model, hooks: &[&Hook], shows_omitted: bool, sources: &SourceMap) -> String {
    let line = |span: Span, text: &str| match sources.position(span) {
        Some(at) => format!("  {}:{}:{}: {text}\n", at.path.display(), at.line, at.column),
        None => format!("  {text}\n"),
    };
    let (name, passes) = (&model.dialect.name, model.passes.len());
    let counts = [
        (!name.is_empty()).then(|| plural(model.ops.len(), "op")),
        (!model.rules.is_empty()).then(|| plural(model.rules.len(), "rule")),
        (passes > 0).then(|| format!("{passes} {}", if passes == 1 { "pass" } else { "passes" })),
    ];
    let counts = counts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let subject = if name.is_empty() { "The definitions have".to_owned() } else { format!("`{name}` has") };
    let mut text = format!("{subject} {counts}{}no errors.\n", if counts.is_empty() { "" } else { " and " });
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
