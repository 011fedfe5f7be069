//! How generated code reaches hooks.

use indexmap::IndexMap;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Emitter, rustdoc};
use crate::Hooks;
use crate::model::{HookId, HookTarget};
use crate::rust::ident;

impl Emitter<'_> {
    /// A constant `Option` of the hook, which has a trait of the runtime.
    pub fn hook(&self, id: HookId) -> TokenStream {
        let hook = &self.model.hooks[id.0];
        let (probe, target) = (format_ident!("{}Hook", hook.interface.to_string()), &hook.target);
        match self.hooks {
            Hooks::Required => quote!(rt::#probe::<#target>::required()),
            Hooks::Optional => quote!(rt::#probe::<#target>::OPTIONAL),
        }
    }

    /// The module of unit structs for the hooks that belong to no one op or type.
    pub(super) fn shared_hooks(&self) -> TokenStream {
        let mut shared = IndexMap::new();
        for hook in &self.model.hooks {
            if let HookTarget::Shared(name) = &hook.target {
                shared.entry(name).or_insert(hook);
            }
        }
        if shared.is_empty() {
            return TokenStream::new();
        }
        let structs = shared.into_iter().map(|(name, hook)| {
            let doc = rustdoc::text(&format!("Takes `{}`, for {}.", hook.interface, hook.reason));
            let name = ident(name);
            quote!(#doc pub struct #name;)
        });
        let doc = rustdoc::line("Stand-ins on which to implement the hooks that definitions share.");
        quote!(#doc pub mod hooks { #(#structs)* })
    }
}
