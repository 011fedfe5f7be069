//! The structs of passes. The runtime's macro gives them the rest.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, rustdoc};
use crate::model::{Anchor, Pass, PassField, PassOption};
use crate::rust::ident;

impl Emitter<'_> {
    pub(super) fn pass(&self, pass: &Pass) -> TokenStream {
        let Pass { rust_name, argument, doc, anchor, dialects, options, statistics, hook } = pass;
        let (name, summary, hook) = (ident(rust_name), crate::facts::gist(doc), self.hook(*hook));
        let doc = rustdoc::lines(&rustdoc::definition(Some(&format!("--{argument}")), doc, &[]));
        let anchor = match anchor {
            Anchor::Any => quote!(Any),
            Anchor::Op(op) => quote!(Op(#op)),
            Anchor::Interface(class) => quote!(Interface(#class)),
        };
        let dialects = dialects.iter().map(|module| module.item(&ident("register")));
        let options = options
            .iter()
            .map(|PassOption { field, ty, default, .. }| member(field, "option", quote!(: #ty = #default)));
        let statistics = statistics.iter().map(|field| member(field, "statistic", TokenStream::new()));
        let dialects = (!pass.dialects.is_empty()).then(|| quote!(dialects [#(#dialects),*];));
        let options = (!pass.options.is_empty()).then(|| quote!(options { #(#options)* }));
        let statistics = (!pass.statistics.is_empty()).then(|| quote!(statistics { #(#statistics)* }));
        quote! {
            ir::declare_pass! {
                #doc
                pub struct #name(#argument, #summary) on ir::pass::Anchor::#anchor;
                #dialects #options #statistics
                hook #hook;
            }
        }
    }

    /// The list that a tool takes.
    pub(super) fn pass_list(&self) -> TokenStream {
        if self.model.passes.is_empty() {
            return TokenStream::new();
        }
        let (doc, list) =
            (rustdoc::line("Every pass, for a tool to offer."), self.free_name("PASSES".into()));
        let names = self.model.passes.iter().map(|pass| ident(&pass.rust_name));
        quote!(#doc pub const #list: &[ir::Pass] = &[#(#names::PASS),*];)
    }
}

fn member(PassField { rust_name, name, help }: &PassField, kind: &str, value: TokenStream) -> TokenStream {
    let doc = rustdoc::part(&crate::markdown::inline(&format!("The {kind} `{name}`")), help);
    let field = ident(rust_name);
    quote!(#doc #field #value, #name, #help;)
}
