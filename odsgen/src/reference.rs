//! The Markdown reference of a dialect.

use heck::ToKebabCase;
use quote::ToTokens;

use crate::facts;
use crate::markdown::{inline, prose, prose_below};
use crate::model::{Anchor, Arity, Doc, Enum, Group, Interface, Model, Op, Parametric, Pass, Role, Slot};
use crate::rust::{plain, show};

/// A page with a contents list, and a section for each op, type, attribute, enum, interface and pass.
pub fn markdown(model: &Model) -> String {
    let name = &model.dialect.name;
    let mut chapters: [(&str, Vec<Section>); 6] = [
        ("Ops", model.ops.iter().map(op).collect()),
        ("Types", model.types.iter().map(|def| parametric(model, def)).collect()),
        ("Attributes", model.attrs.iter().map(|def| parametric(model, def)).collect()),
        ("Enums", model.enums.iter().map(enumeration).collect()),
        ("Interfaces", model.interfaces.iter().map(interface).collect()),
        ("Passes", model.passes.iter().map(pass).collect()),
    ];
    chapters.iter_mut().for_each(|(_, sections)| sections.sort_by(|a, b| a.title.cmp(&b.title)));
    let chapters = || chapters.iter().filter(|(_, sections)| !sections.is_empty());
    let mut page = Section::default();
    page.paragraph(&if name.is_empty() {
        "# Definitions".to_owned()
    } else {
        format!("# The `{name}` dialect")
    });
    page.prose(&model.dialect.doc, 1);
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

/// The section of the op, type or attribute that is defined at `span`, under its name.
#[cfg(feature = "lsp")]
pub(crate) fn entry(model: &Model, span: crate::source::Span) -> Option<String> {
    let ops = model.ops.iter().filter(|it| it.span == span).map(op);
    let others = model.types.iter().chain(&model.attrs).filter(|it| it.span == span);
    let section = ops.chain(others.map(|it| parametric(model, it))).next()?;
    Some(format!("### {}\n\n{}", section.title, section.text))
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
        let mut section = Self { title, anchor, summary: inline(&facts::gist(doc)), text: String::new() };
        section.prose(doc, 3);
        section
    }

    fn paragraph(&mut self, markdown: &str) {
        if !markdown.is_empty() {
            self.text.extend([markdown.trim_end(), "\n\n"]);
        }
    }

    /// The summary and the description, under a heading of this level.
    fn prose(&mut self, doc: &Doc, level: usize) {
        self.paragraph(&prose(&doc.summary));
        self.paragraph(&prose_below(&doc.description, level));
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
        self.paragraph(&facts::traits(traits));
        self.paragraph(&inline(&format!("`{rust_name}` in Rust. Defined at `{}`.", doc.origin)));
        self
    }
}

/// A type or signature, in backticks.
fn rust(code: &impl ToTokens) -> String {
    inline(&format!("`{}`", show(code)))
}

fn op(op: &Op) -> Section {
    let mut section = Section::new(&op.name, &op.rust_name, &op.doc);
    section.paragraph(&facts::op_syntax(op));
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
    let role = if slot.role == Role::Property { " (a property)" } else { "" };
    vec![format!("`{}`{role}", slot.name.ods), facts::presence(slot), inline(&slot.summary)]
}

fn parametric(model: &Model, def: &Parametric) -> Section {
    let dialect = &model.dialect.name;
    let name = facts::parametric_name(dialect, def).unwrap_or_else(|| def.rust_name.clone());
    let mut section = Section::new(&name, &def.rust_name, &def.doc);
    section.paragraph(&facts::parametric_syntax(dialect, def));
    let rows = def.parameters.iter().map(|it| {
        let presence = if it.is_optional() { "optional" } else { "required" };
        vec![
            format!("`{}`", it.name.ods),
            rust(&plain(model.parameter_type(it))),
            presence.to_owned(),
            inline(&it.summary),
        ]
    });
    section.table(&["Parameter", "Rust type", "Presence", "Description"], rows);
    section.finish(&def.trait_names, &def.rust_name, &def.doc)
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

fn interface(def: &Interface) -> Section {
    let name = &def.path.name.to_string();
    let mut section = Section::new(name, name, &def.doc);
    let rows = def.methods.iter().map(|method| {
        let description = method.description.split_whitespace().collect::<Vec<_>>().join(" ");
        let signature = syn::Signature { generics: Default::default(), ..method.unqualified_signature() };
        vec![rust(&plain(signature)), inline(&description)]
    });
    section.table(&["Method", "Description"], rows);
    section.finish(&[], name, &def.doc)
}

fn pass(def: &Pass) -> Section {
    let mut section = Section::new(&format!("--{}", def.argument), &def.rust_name, &def.doc);
    section.paragraph(&inline(&match &def.anchor {
        Anchor::Any => "Runs on any op.".to_owned(),
        Anchor::Op(op) => format!("Runs on `{op}`."),
        Anchor::Interface(class) => format!("Runs on ops with `{class}`."),
    }));
    let code = |text: &str| if text.is_empty() { String::new() } else { inline(&format!("`{text}`")) };
    let options = def.options.iter().map(|it| {
        vec![
            code(&it.field.name),
            rust(&plain(it.ty.clone())),
            code(&it.default_text),
            inline(&it.field.help),
        ]
    });
    section.table(&["Option", "Rust type", "Default", "Description"], options);
    let statistics = def.statistics.iter().map(|it| vec![code(&it.name), inline(&it.help)]);
    section.table(&["Statistic", "Description"], statistics);
    section.finish(&[], &def.rust_name, &def.doc)
}
