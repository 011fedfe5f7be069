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
    pub(super) fn rust_items(&mut self, owner: &str, items: &RustItems) {
        if !items.associated.is_empty() {
            put!(self, "impl {owner} {{");
            items.associated.iter().for_each(|item| self.verbatim(item));
            put!(self, "}}");
        }
        items.free.iter().for_each(|item| self.verbatim(item));
    }

    pub(super) fn function(&mut self, signature: &str, body: &str) {
        put!(self, "{signature} {{");
        self.verbatim(body);
        put!(self, "}}");
    }
}
