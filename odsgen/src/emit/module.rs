//! The text of the generated module, which is written a section at a time.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
#[cfg(feature = "format")]
use super::format;
use crate::Hooks;
use crate::model::Model;

/// How the text is laid out.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    /// Each definition is one long line.
    Plain,
    #[cfg(feature = "format")]
    Formatted,
}

/// The items of one definition.
pub(super) struct Section {
    /// Markdown for the first item. Descriptions are long, and an attribute for each of their lines would be a
    /// large share of all tokens.
    pub doc: String,
    pub items: TokenStream,
}

impl From<TokenStream> for Section {
    fn from(items: TokenStream) -> Self {
        Section { doc: String::new(), items }
    }
}

/// A module in the making. Threads that have equal models can share the work.
pub(crate) struct ModuleText {
    hooks: Hooks,
    layout: Layout,
    /// The first section that no thread has taken.
    next: AtomicUsize,
    sections: Mutex<BTreeMap<usize, String>>,
}

impl ModuleText {
    pub fn new(hooks: Hooks, layout: Layout) -> Self {
        ModuleText { hooks, layout, next: AtomicUsize::new(0), sections: Mutex::default() }
    }

    /// Writes sections until none is left to take.
    pub fn write_sections(&self, model: &Model) {
        let emitter = Emitter::new(model, self.hooks);
        let sections = emitter.sections();
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(Section { doc, items }) = sections.get(index).map(|make| make()) else { return };
            let text = match self.layout {
                _ if items.is_empty() => continue,
                Layout::Plain if doc.is_empty() => format!("{items}\n"),
                // This is a literal too, made many times faster than as a token.
                Layout::Plain => format!("#[doc = {doc:?}] {items}\n"),
                #[cfg(feature = "format")]
                Layout::Formatted => format::section(&doc, items),
            };
            self.sections.lock().expect("inserting does not panic").insert(index, text);
        }
    }

    /// The whole text, once every thread is done.
    pub fn finish(self, model: &Model) -> String {
        let head = match self.layout {
            Layout::Plain => format!("{} {{\n", head(model)),
            #[cfg(feature = "format")]
            Layout::Formatted => format::opening(head(model)),
        };
        let sections = self.sections.into_inner().expect("inserting does not panic");
        let parts = [&*head].into_iter().chain(sections.values().map(String::as_str)).chain(["}\n"]);
        parts.collect::<Vec<_>>().concat()
    }
}

/// What stands before the braces of the generated module.
fn head(model: &Model) -> TokenStream {
    // In a function, no path leads to the module but its bare name. That would be ambiguous if a dialect in an
    // outer scope had it too, so it holds the dialect's. Stubs use the alias.
    let module = format_ident!(
        "odsgen_{}_items",
        model.dialect.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
    );
    // Names, prose and the number of arguments are the definitions' own. Lints that find faults stay on.
    // `no_implicit_prelude` hides the names of tools, so only the tool itself sees its attribute.
    quote! {
        pub use #module::*;
        #[allow(unused_imports)]
        use #module as odsgen_generated;
        #[allow(dead_code, nonstandard_style, unused_imports)]
        #[allow(clippy::complexity, clippy::pedantic, clippy::style, clippy::suspicious)]
        #[cfg_attr(rustfmt, rustfmt::skip)]
        mod #module
    }
}
