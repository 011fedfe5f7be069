//! The Rust that a definition itself holds.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, builder};
use crate::model::{Extras, RustItems, Subject};
use crate::rust::ident;

impl Emitter<'_> {
    /// What follows the handle of an op, type or attribute: builders, Rust items and interface impls.
    pub(super) fn extras(&self, owner: &Ident, subject: Subject, extras: &Extras) -> TokenStream {
        let builders = extras.builders.iter().map(|it| match subject {
            Subject::Op => builder::op_builder(owner, it),
            Subject::Type | Subject::Attr => builder::parametric_builder(owner, it),
        });
        let (items, impls) =
            (items(owner, &extras.items), super::interface::impls(self.model, owner, extras));
        quote!(#(#builders)* #items #impls)
    }
}

/// The start of the default builder's declaration, such as `pub fn build`.
pub(super) fn default_builder(extras: &Extras, verb: &str) -> TokenStream {
    if extras.replaces_default_builder {
        let name = format_ident!("{verb}_raw");
        quote!(pub(super) fn #name)
    } else {
        let name = ident(verb);
        quote!(pub fn #name)
    }
}

pub(super) fn items(owner: &Ident, RustItems { associated, free }: &RustItems) -> TokenStream {
    let members = (!associated.is_empty()).then(|| quote!(impl #owner { #(#associated)* }));
    quote!(#members #(#free)*)
}
