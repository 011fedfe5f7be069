//! How generated code reaches hooks.

use std::fmt::Display;

use indexmap::{IndexMap, IndexSet};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::{Emitter, rustdoc};
use crate::Hooks;
use crate::model::{HookId, HookTarget, HookTrait};
use crate::rust::ident;

/// What finds out whether `target` implements the hook trait with this name.
pub(super) fn probe(name: impl Display, target: impl ToTokens) -> TokenStream {
    let probe = format_ident!("{}Hook", name.to_string());
    quote!(rt::#probe::<#target>)
}

impl Emitter<'_> {
    /// A constant `Option` of the hook, which has a trait of the runtime.
    pub fn hook(&self, id: HookId) -> TokenStream {
        let hook = &self.model.hooks[id.0];
        let probe = probe(&hook.interface, &hook.target);
        match self.hooks {
            Hooks::Required => quote!(#probe::required()),
            Hooks::Optional => quote!(#probe::OPTIONAL),
        }
    }

    /// With optional hooks, the function that tells which checks have none.
    pub(super) fn left_out_checks(&self) -> TokenStream {
        if self.hooks == Hooks::Required || self.model.dialect.name.is_empty() {
            return TokenStream::new();
        }
        let hooks = self.model.hooks.iter().filter(|hook| hook.is_check()).map(|hook| {
            let (probe, reason) = (probe(&hook.interface, &hook.target), &hook.reason);
            quote!((#probe::IS_WRITTEN, #reason))
        });
        let interfaces = self.model.checking_interfaces().map(|(owner, it, phrase)| {
            let entry = self.interface_entry(&ident(owner), it);
            quote!((#entry.has_methods(), #phrase))
        });
        let open = self.model.open_interface_checks();
        let doc = rustdoc::line("The checks that the verifier leaves out, for want of a hook or of C++.");
        quote! {
            #doc
            #[inline]
            pub fn left_out_checks() -> ::std::vec::Vec<&'static ::core::primitive::str> {
                rt::unwritten(&[#(#hooks,)* #(#interfaces,)* #((false, #open),)*])
            }
        }
    }

    /// Allows the impls that the definitions ask for.
    pub(super) fn hook_markers(&self) -> TokenStream {
        // A hook that is taken from another dialect has its marker there.
        let own = self.model.hooks.iter().filter(|hook| self.model.lender(hook).is_none());
        let asked = own.filter_map(|hook| match hook.interface {
            HookTrait::Runtime(kind) => Some((kind.marker()?, &hook.target)),
            HookTrait::Interface(_) => None,
        });
        let impls = asked.collect::<IndexSet<_>>().into_iter().map(|(marker, target)| {
            let marker = ident(marker);
            quote!(impl rt::#marker for #target {})
        });
        impls.collect()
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
            match self.model.lender(hook).map(|module| module.item(&name)) {
                Some(path) => quote!(pub use #path;),
                None => quote!(#doc pub struct #name;),
            }
        });
        let doc = rustdoc::line("Stand-ins on which to implement the hooks that definitions share.");
        quote!(#doc pub mod hooks { #(#structs)* })
    }
}
