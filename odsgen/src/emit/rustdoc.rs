//! Doc attributes from the prose of definitions.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Doc;
use crate::{facts, markdown};

/// The documentation of a definition: its summary, its description and where it is defined.
pub(crate) fn doc(doc: &Doc) -> TokenStream {
    lines(&definition(None, doc, &[]))
}

/// The Markdown of the same, with its name in MLIR's text before the summary, and `facts` after the description.
pub(crate) fn definition(name: Option<&str>, doc: &Doc, facts: &[String]) -> String {
    let gist = facts::gist(doc);
    let summary = match name {
        Some(name) if gist.is_empty() => format!("`{name}`"),
        Some(name) => format!("`{name}`: {gist}"),
        None => doc.summary.clone(),
    };
    let mut text = String::new();
    for prose in [&summary, &doc.description].into_iter().filter(|prose| !prose.is_empty()) {
        text.extend([&markdown::prose(prose), "\n"]);
    }
    for fact in facts.iter().filter(|fact| !fact.is_empty()) {
        text.extend([fact, "\n"]);
    }
    text + &markdown::prose(&format!("Defined at `{}`.", doc.origin))
}

/// Markdown that holds, or may hold, a definition's own text.
pub(crate) fn text(prose: &str) -> TokenStream {
    lines(&markdown::prose(prose))
}

/// One line of Markdown that is safe as it is.
pub(crate) fn line(markdown: &str) -> TokenStream {
    let spaced = spaced(markdown);
    quote!(#[doc = #spaced])
}

/// Several such lines.
pub(super) fn lines(markdown: &str) -> TokenStream {
    markdown.lines().map(line).collect()
}

/// A line as it stands after `///`.
pub(super) fn spaced(line: &str) -> String {
    if line.is_empty() { String::new() } else { [" ", line].concat() }
}

/// One line about a part of a definition: what it is, then its summary if it has one.
pub(super) fn part(what: &str, summary: &str) -> TokenStream {
    line(&if summary.is_empty() {
        format!("{what}.")
    } else {
        format!("{what}: {}", markdown::inline(summary))
    })
}
