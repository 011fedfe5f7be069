//! The Rust that a definition itself holds.

use super::{Code, Emitter, put};
use crate::model::{Extras, RustItems, Subject};

impl Emitter<'_> {
    /// What follows the handle of an op, type or attribute: builders, Rust items and interface impls.
    pub fn extras(&self, code: &mut Code, owner: &str, subject: Subject, extras: &Extras) {
        for builder in &extras.builders {
            match subject {
                Subject::Op => super::builder::op_builder(code, owner, builder),
                Subject::Type | Subject::Attr => super::builder::parametric_builder(code, owner, builder),
            }
        }
        code.rust_items(owner, &extras.items);
        self.interface_impls(code, owner, extras);
    }
}

impl Extras {
    /// The start of the default builder's declaration, such as `pub fn build`.
    pub(super) fn default_builder(&self, verb: &str) -> String {
        if self.replaces_default_builder {
            format!("pub(super) fn {verb}_raw")
        } else {
            format!("pub fn {verb}")
        }
    }
}

impl Code {
    /// Writes Rust from a definition at this depth, unless a string literal may run over a line's end.
    pub(super) fn rust(&mut self, rust: &str) {
        let may_open_string = |line: &str| {
            line.matches('"').count() % 2 == 1
                || ["\\\"", "'\"'", "#\"", "//", "/*"]
                    .iter()
                    .any(|mark| line.contains('"') && line.contains(mark))
        };
        if rust.lines().any(may_open_string) {
            return self.verbatim(rust);
        }
        let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let shared = rust.lines().filter(|line| !line.trim().is_empty()).map(indentation).min().unwrap_or(0);
        for line in rust.lines() {
            if !line.trim().is_empty() {
                self.indent();
            }
            self.verbatim(line[shared.min(indentation(line))..].trim_end());
        }
    }

    pub(super) fn rust_items(&mut self, owner: &str, items: &RustItems) {
        if !items.associated.is_empty() {
            put!(self, "impl {owner} {{");
            items.associated.iter().for_each(|item| self.rust(item));
            put!(self, "}}");
        }
        items.free.iter().for_each(|item| self.rust(item));
    }

    pub(super) fn function(&mut self, signature: &str, body: &str) {
        put!(self, "{signature} {{");
        self.rust(body);
        put!(self, "}}");
    }
}
