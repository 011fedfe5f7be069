//! The aliases of what a linked dialect may lack.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{enums, rustdoc};
use crate::model::{LinkedItem, StandIn};
use crate::rust::{ident, number};

/// A glob import shadows the items of an outer block, so the name is the linked dialect's if that has it, and else the
/// stand-in's. An associated type takes it out of the block.
pub(super) fn aliases(items: &[LinkedItem]) -> TokenStream {
    let aliases = items.iter().enumerate().map(|(index, item)| {
        let (alias, name, index) = (ident(&item.alias), ident(&item.name), number(index));
        let stand_in = match &item.stand_in {
            StandIn::Type => quote!(type #name = ir::Type;),
            StandIn::Attr => quote!(type #name = ir::Attr;),
            StandIn::Op => quote!(type #name = ir::Op;),
            StandIn::Enum(it) => enums::enumeration(it),
        };
        let mut module = item.module.item(&name);
        let path = module.to_token_stream().to_string().replace(' ', "");
        module.segments.pop();
        let doc = rustdoc::line(&format!("`{path}`, or a stand-in if that dialect is generated without it."));
        quote! {
            #doc
            pub type #alias = <__Linked as rt::LinkedItem<#index>>::Found;
            const _: () = {
                #stand_in
                {
                    use #module *;
                    impl rt::LinkedItem<#index> for self::__Linked { type Found = #name; }
                }
            };
        }
    });
    let marker = (!items.is_empty()).then(|| {
        quote!(
            #[doc(hidden)]
            pub struct __Linked;
        )
    });
    quote!(#marker #(#aliases)*)
}
