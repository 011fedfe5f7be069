//! What both the reference and the generated rustdoc say of a definition, in Markdown.

use crate::markdown::{code_block, inline};
use crate::model::{Code, Doc, HookKind, Op, ParamSyntax, Parametric, Presence, Slot, Sort, Storage};

/// How wide a format may be before it would have to be scrolled.
const WIDTH: usize = 76;
const BY_HAND: &str = "**Syntax:** written by hand.\n";

/// The summary, or else the first sentence of the description.
pub fn gist(doc: &Doc) -> String {
    if !doc.summary.is_empty() {
        return doc.summary.clone();
    }
    let opening = doc.description.lines().take_while(|line| !line.is_empty() && !line.contains("```"));
    let opening = opening.collect::<Vec<_>>().join(" ");
    opening.split_inclusive(". ").next().unwrap_or_default().trim().to_owned()
}

pub fn op_syntax(op: &Op) -> String {
    if op.format.is_some() || op.comprehension.is_some() || op.flags.has(crate::model::Flags::FUNCTION_SYNTAX)
    {
        syntax(&op.name, &op.syntax)
    } else if op.has_hook(HookKind::CustomSyntax) {
        BY_HAND.to_owned()
    } else {
        "**Syntax:** the generic form.\n".to_owned()
    }
}

/// `!dialect.mnemonic` or `#dialect.mnemonic`, if it has a mnemonic.
pub fn parametric_name(dialect: &str, def: &Parametric) -> Option<String> {
    let sigil = if def.sort == Sort::Type { '!' } else { '#' };
    (!def.mnemonic.is_empty()).then(|| format!("{sigil}{dialect}.{}", def.mnemonic))
}

/// Empty if the name is all that there is to say.
pub fn parametric_syntax(dialect: &str, def: &Parametric) -> String {
    match parametric_name(dialect, def) {
        Some(name) if !def.format_text.is_empty() => syntax(&name, &def.format_text),
        _ if matches!(def.syntax, ParamSyntax::Hook(Code::Hook(_))) => BY_HAND.to_owned(),
        _ => String::new(),
    }
}

fn syntax(name: &str, format: &str) -> String {
    let mut lines = vec![format!("`{name}`")];
    let mut in_literal = false;
    let is_gap = |c| {
        in_literal ^= c == '`';
        c == ' ' && !in_literal
    };
    for element in format.split(is_gap).filter(|element| !element.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.len() + element.len() < WIDTH => line.extend([" ", element]),
            _ => lines.push(format!("    {element}")),
        }
    }
    let mut block = "**Syntax**\n".to_owned();
    code_block(&mut block, "text", &lines.iter().map(String::as_str).collect::<Vec<_>>());
    block
}

/// Empty if there are none.
pub fn traits(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("**Traits:** {}.\n", inline(&names.join("; "))) }
}

/// What holds when an attribute or property is not given.
pub fn presence(slot: &Slot) -> String {
    match slot.presence {
        Presence::Required => "required".to_owned(),
        _ if matches!(slot.storage, Storage::Unit) => "optional".to_owned(),
        Presence::Optional => "optional".to_owned(),
        Presence::Filled(_) | Presence::Implied(_) => inline(&format!("`{}` by default", slot.default_text)),
    }
}
