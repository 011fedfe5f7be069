//! Doc attributes from the prose of definitions.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Doc;
use crate::{facts, markdown};

/// The documentation of a definition: its summary, its description and where it is defined.
pub(crate) fn doc(doc: &Doc) -> TokenStream {
    definition(None, doc, &[])
}

/// The same, with its name in MLIR's text before the summary, and `facts` after the description.
pub(crate) fn definition(name: Option<&str>, doc: &Doc, facts: &[String]) -> TokenStream {
    let gist = facts::gist(doc);
    let summary = match name {
        Some(name) if gist.is_empty() => format!("`{name}`"),
        Some(name) => format!("`{name}`: {gist}"),
        None => doc.summary.clone(),
    };
    let mut tokens = TokenStream::new();
    for prose in [&summary, &doc.description].into_iter().filter(|prose| !prose.is_empty()) {
        tokens.extend([text(prose), line("")]);
    }
    for fact in facts.iter().filter(|fact| !fact.is_empty()) {
        tokens.extend(lines(fact.lines().chain([""])));
    }
    tokens.extend(text(&format!("Defined at `{}`.", doc.origin)));
    tokens
}

/// Markdown that holds, or may hold, a definition's own text.
pub(crate) fn text(prose: &str) -> TokenStream {
    lines(markdown::prose(prose).lines())
}

/// One line of Markdown that is safe as it is.
pub(crate) fn line(markdown: &str) -> TokenStream {
    lines([markdown])
}

fn lines<'m>(markdown: impl IntoIterator<Item = &'m str>) -> TokenStream {
    let spaced =
        markdown.into_iter().map(|line| if line.is_empty() { String::new() } else { [" ", line].concat() });
    quote!(#(#[doc = #spaced])*)
}

/// One line about a part of a definition: what it is, then its summary if it has one.
pub(super) fn part(what: &str, summary: &str) -> TokenStream {
    line(&if summary.is_empty() {
        format!("{what}.")
    } else {
        format!("{what}: {}", markdown::inline(summary))
    })
}
