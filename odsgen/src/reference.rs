//! The Markdown reference of a dialect.

use heck::ToKebabCase;

use crate::markdown::{code_block, inline, prose};
use crate::model::{Arity, Doc, Enum, Group, Model, Op, Parametric, Presence, Role, Slot, Sort};

/// A page with a contents list, and a section for each op, type, attribute and enum.
pub fn markdown(model: &Model) -> String {
    let name = &model.dialect.name;
    let chapters: [(&str, Vec<Section>); 4] = [
        ("Ops", model.ops.iter().map(op).collect()),
        ("Types", model.types.iter().map(|def| parametric(name, def)).collect()),
        ("Attributes", model.attrs.iter().map(|def| parametric(name, def)).collect()),
        ("Enums", model.enums.iter().map(enumeration).collect()),
    ];
    let chapters = || chapters.iter().filter(|(_, sections)| !sections.is_empty());
    let mut page = Section::default();
    page.paragraph(&if name.is_empty() {
        "# Definitions".to_owned()
    } else {
        format!("# The `{name}` dialect")
    });
    page.prose(&model.dialect.doc);
    page.paragraph("## Contents");
    for (chapter, sections) in chapters() {
        let entry = |it: &Section| vec![format!("[{}](#{})", it.title, it.anchor), it.summary.clone()];
        page.table(&[chapter, "Summary"], sections.iter().map(entry));
    }
    for (chapter, sections) in chapters() {
        page.paragraph(&format!("## {chapter}"));
        for Section { title, anchor, text, .. } in sections {
            page.paragraph(&format!("### <a id=\"{anchor}\"></a>{title}"));
            page.text.push_str(text);
        }
    }
    page.text.pop();
    page.text
}

/// The Markdown of one definition.
#[derive(Default)]
struct Section {
    title: String,
    anchor: String,
    summary: String,
    text: String,
}

impl Section {
    fn new(title: &str, rust_name: &str, doc: &Doc) -> Self {
        let (title, anchor) = (inline(&format!("`{title}`")), rust_name.to_kebab_case());
        let mut section = Self { title, anchor, summary: inline(&doc.summary), text: String::new() };
        section.prose(doc);
        section
    }

    fn paragraph(&mut self, markdown: &str) {
        self.text.extend([markdown.trim_end(), "\n\n"]);
    }

    fn prose(&mut self, doc: &Doc) {
        for text in [&doc.summary, &doc.description].into_iter().filter(|text| !text.is_empty()) {
            self.paragraph(&prose(text));
        }
    }

    fn syntax(&mut self, name: &str, format: &str) {
        let mut block = "**Syntax**\n\n".to_owned();
        code_block(&mut block, "text", &[format!("`{name}` {format}").trim_end()]);
        self.paragraph(&block);
    }

    /// A table, unless it has no rows. Its cells are Markdown already.
    fn table(&mut self, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) {
        let row = |cells: Vec<String>| {
            let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rows: String = rows.map(row).collect();
        if !rows.is_empty() {
            self.paragraph(&format!("| {} |\n|{}\n{rows}", heads.join(" | "), "---|".repeat(heads.len())));
        }
    }

    fn groups<'m>(&mut self, kind: &str, groups: impl Iterator<Item = &'m Group>) {
        let row = |group: &Group| {
            let count = match group.arity {
                Arity::One => "one",
                Arity::Optional => "optional",
                Arity::Variadic => "any number",
                Arity::Nested(_) => "any number of lists",
            };
            let name = if group.name.ods.is_empty() { &group.name.rust } else { &group.name.ods };
            vec![format!("`{name}`"), count.to_owned(), inline(&group.summary)]
        };
        self.table(&[kind, "Count", "Description"], groups.map(row));
    }

    fn finish(mut self, traits: &[String], rust_name: &str, doc: &Doc) -> Self {
        if !traits.is_empty() {
            self.paragraph(&format!("**Traits:** {}.", inline(&traits.join("; "))));
        }
        self.paragraph(&inline(&format!("`{rust_name}` in Rust. Defined at `{}`.", doc.origin)));
        self
    }
}

fn op(op: &Op) -> Section {
    let mut section = Section::new(&op.name, &op.rust_name, &op.doc);
    match &op.format {
        None if op.comprehension.is_some() => section.syntax(&op.name, &op.syntax),
        Some(_) => section.syntax(&op.name, &op.syntax),
        None if op.hooks.iter().any(|(field, _)| *field == "syntax") => {
            section.paragraph("**Syntax:** written by hand.")
        }
        None => section.paragraph("**Syntax:** the generic form."),
    }
    section.groups("Operand", op.operands.iter().map(|it| &it.group));
    section.table(
        &["Attribute", "Presence", "Description"],
        op.attributes.iter().filter(|it| !it.is_sizes).map(slot),
    );
    section.groups("Result", op.results.iter().map(|it| &it.group));
    section.groups("Region", op.regions.iter());
    section.groups("Successor", op.successors.iter());
    section.finish(&op.trait_names, &op.rust_name, &op.doc)
}

fn slot(slot: &Slot) -> Vec<String> {
    let presence = match slot.presence {
        Presence::Required => "required",
        Presence::Optional => "optional",
        Presence::Filled(_) | Presence::Implied(_) => "has a default",
    };
    let role = if slot.role == Role::Property { " (a property)" } else { "" };
    vec![format!("`{}`{role}", slot.name.ods), presence.to_owned(), inline(&slot.summary)]
}

fn parametric(dialect: &str, def: &Parametric) -> Section {
    let sigil = if def.sort == Sort::Type { '!' } else { '#' };
    let name = if def.mnemonic.is_empty() {
        def.rust_name.clone()
    } else {
        format!("{sigil}{dialect}.{}", def.mnemonic)
    };
    let mut section = Section::new(&name, &def.rust_name, &def.doc);
    if !def.format_text.is_empty() {
        section.syntax(&name, &def.format_text);
    }
    let rows = def.parameters.iter().map(|it| {
        let presence = if it.is_optional() { "optional" } else { "required" };
        let ty = it.storage.getter_type().replace("ir::", "").replace("rt::", "").replace("'c ", "");
        vec![format!("`{}`", it.name.ods), format!("`{ty}`"), presence.to_owned(), inline(&it.summary)]
    });
    section.table(&["Parameter", "Rust type", "Presence", "Description"], rows);
    section.finish(&def.traits, &def.rust_name, &def.doc)
}

fn enumeration(def: &Enum) -> Section {
    let mut section = Section::new(&def.rust_name, &def.rust_name, &def.doc);
    let rows = def.cases.iter().map(|case| {
        let value = if def.bits.is_some() { format!("{:#x}", case.value) } else { case.value.to_string() };
        vec![inline(&case.text), value, format!("`{}`", case.rust_name)]
    });
    section.table(&[if def.bits.is_some() { "Flag" } else { "Case" }, "Value", "In Rust"], rows);
    section.finish(&[], &def.rust_name, &def.doc)
}
