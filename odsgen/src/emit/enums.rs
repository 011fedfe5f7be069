//! Enums and sets of flags. The runtime's macros give them their conversions.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::rustdoc;
use crate::model::{Bits, Case, Enum};
use crate::rust::ident;

pub(super) fn enumeration(it: &Enum) -> TokenStream {
    let (doc, name, cpp_name) = (rustdoc::doc(&it.doc), ident(&it.rust_name), &it.cpp_name);
    let representation = format_ident!("u{}", it.width.next_power_of_two().max(8));
    let width = Literal::u32_unsuffixed(it.width);
    let head = quote!(#doc #name: #representation = #cpp_name, #width);
    match &it.bits {
        Some(Bits { separator, prefers_groups }) => {
            let cases = it.cases.iter().map(case);
            quote!(rt::bit_enum! { #head, #separator, #prefers_groups; [#(#cases),*] })
        }
        None => int_enum(head, &it.cases),
    }
}

pub(super) fn alias(name: &str, alias: &str) -> TokenStream {
    let (name, alias) = (ident(name), ident(alias));
    quote!(#[doc(hidden)] pub use self::#name as #alias;)
}

/// Rust allows a value one variant, so later cases that share it become constants.
fn int_enum(head: TokenStream, cases: &[Case]) -> TokenStream {
    let mut firsts = FxHashMap::default();
    let (mut variants, mut synonyms) = (Vec::new(), Vec::new());
    for it in cases {
        let (first, case) = (*firsts.entry(it.value).or_insert(it), case(it));
        if std::ptr::eq(first, it) {
            variants.push(case);
        } else {
            let variant = ident(&first.rust_name);
            synonyms.push(quote!(#case #variant));
        }
    }
    let synonyms = (!synonyms.is_empty()).then(|| quote!([#(#synonyms),*]));
    quote!(rt::int_enum! { #head; [#(#variants),*] #synonyms })
}

fn case(Case { rust_name, text, value }: &Case) -> TokenStream {
    let (name, value) = (ident(rust_name), Literal::u64_unsuffixed(*value));
    quote!(#name #value #text)
}
