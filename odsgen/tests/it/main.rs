//! Tests of the compiler, a module for each topic.

#![cfg(feature = "cli")]

mod cli;
mod defs;
mod fields;
mod guides;
mod interfaces;
mod limits;
#[cfg(feature = "lsp")]
mod lsp;
mod mutation;
mod omissions;
mod parametric;
mod passes;
mod recovery;
mod report;
mod rules;
mod tablegen;
mod tc;
mod text;
mod upstream;

use odsgen::model::Model;
use odsgen::source::SourceMap;
use odsgen::{Options, diagnostic, ods};

/// A type as prettyplease writes it.
fn shown(ty: &syn::Type) -> String {
    let file = syn::parse_quote!(type T = #ty;);
    prettyplease::unparse(&file).split_once(" = ").unwrap().1.trim_end_matches([';', '\n']).to_owned()
}

/// The model of a file `t.td` with this text, or its errors as they are shown.
fn model(text: &str, options: &Options) -> Result<Model, String> {
    let mut sources = SourceMap::default();
    let records = odsgen::tablegen::evaluate_text("t.td", text, options, &mut sources);
    let model = records.and_then(|records| ods::read(&records, &sources, options));
    model.map_err(|errors| diagnostic::render(&errors, &sources))
}
