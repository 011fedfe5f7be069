//! The module of declarative rewrite rules.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, rustdoc};
use crate::model::Rule;
use crate::rust::ident;

impl Emitter<'_> {
    pub(super) fn rules(&self) -> TokenStream {
        let rules = &self.model.rules;
        if rules.is_empty() {
            return TokenStream::new();
        }
        let list = |name, about, is_member: fn(&&Rule) -> bool| {
            let (doc, name) = (rustdoc::line(about), ident(name));
            let members = rules.iter().filter(is_member).map(|rule| ident(&rule.rust_name));
            quote!(#doc pub static #name: &[&rt::Rule] = &[#(&#members),*];)
        };
        let all =
            list("ALL", "Every rule, for `Patterns::add_rules` or `Context::add_canonical_rules`.", |_| true);
        let canonical =
            list("CANONICAL", "The rules that derive from `CanonicalRule`.", |rule| rule.def.is_canonical);
        let statics = rules.iter().map(|Rule { rust_name, origin, def }| {
            let doc = rustdoc::text(&format!("Rewrites `{}`. Defined at `{origin}`.", def.root));
            let (name, def) = (ident(rust_name), self.table(def));
            quote!(#doc pub static #name: rt::Rule = rt::Rule::new(#def);)
        });
        let doc = rustdoc::line("The declarative rewrite rules.");
        quote!(#doc pub mod rules { use super::*; #all #canonical #(#statics)* })
    }
}
