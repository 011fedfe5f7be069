//! Doc comments from the prose of definitions.

use super::Code;
use crate::markdown;
use crate::model::Doc;

impl Code {
    /// The doc comment of a definition: its summary, its description and where it is defined.
    pub fn doc(&mut self, doc: &Doc) {
        self.doc_prose(doc);
        self.doc_text(&format!("Defined at `{}`.", doc.origin));
    }

    /// The summary and the description, each with a blank line after it.
    pub fn doc_prose(&mut self, doc: &Doc) {
        for text in [&doc.summary, &doc.description].into_iter().filter(|text| !text.is_empty()) {
            self.doc_text(text);
            self.doc_line("");
        }
    }

    /// A doc comment of Markdown that holds, or may hold, a definition's own text.
    pub fn doc_text(&mut self, text: &str) {
        markdown::prose(text).lines().for_each(|line| self.doc_line(line));
    }
}
