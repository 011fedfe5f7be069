//! Doc comments from the prose of definitions.

use super::Code;
use crate::model::Doc;
use crate::{facts, markdown};

impl Code {
    /// The doc comment of a definition: its summary, its description and where it is defined.
    pub fn doc(&mut self, doc: &Doc) {
        self.doc_definition(None, doc, &[]);
    }

    /// The same, with its name in MLIR's text before the summary, and `facts` after the description.
    pub fn doc_definition(&mut self, name: Option<&str>, doc: &Doc, facts: &[String]) {
        let gist = facts::gist(doc);
        let summary = match name {
            Some(name) if gist.is_empty() => format!("`{name}`"),
            Some(name) => format!("`{name}`: {gist}"),
            None => doc.summary.clone(),
        };
        for text in [&summary, &doc.description].into_iter().filter(|text| !text.is_empty()) {
            self.doc_text(text);
            self.doc_line("");
        }
        for fact in facts.iter().filter(|fact| !fact.is_empty()) {
            fact.lines().chain([""]).for_each(|line| self.doc_line(line));
        }
        self.doc_text(&format!("Defined at `{}`.", doc.origin));
    }

    /// A doc comment of Markdown that holds, or may hold, a definition's own text.
    pub fn doc_text(&mut self, text: &str) {
        markdown::prose(text).lines().for_each(|line| self.doc_line(line));
    }
}
