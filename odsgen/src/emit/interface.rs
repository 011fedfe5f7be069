//! The traits of interfaces, their impls, and their entries in descriptors.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Emitter, extras, rustdoc};
use crate::Hooks;
use crate::model::{Effect, Extras, HookId, Implementation, Interface, InterfacePath, Method, Part, Subject};
use crate::rust::{self, ident};

impl Emitter<'_> {
    pub(super) fn interface(&self, interface: &Interface) -> TokenStream {
        let (name, handle) = (&interface.path.name, interface.path.handle_name());
        let declaration = declaration(interface);
        let verify = interface.verify.as_ref().map(
            |body| quote!(impl #handle { fn __verify(self, ctx: &ir::Context) -> ir::Result<()> #body }),
        );
        let (items, shared) = (extras::items(&handle, &interface.handle_items), &interface.shared_methods);
        let extension = (!shared.is_empty()).then(|| {
            let doc = rustdoc::line(&format!("What comes with [`{name}`]."));
            let extension = self.free_name(format!("{name}Ext"));
            quote! {
                #doc
                pub trait #extension: #name { #(#shared)* }
                impl<__T: #name> #extension for __T {}
            }
        });
        quote!(#declaration #verify #items #extension)
    }

    /// The items of the `interfaces` in the descriptor of the definition whose Rust name is `owner`.
    pub fn interface_entries(&self, owner: &str, extras: &Extras) -> Vec<TokenStream> {
        let owner = ident(owner);
        extras.interfaces.iter().map(|it| self.interface_entry(&owner, it)).collect()
    }

    fn interface_entry(&self, owner: &Ident, implementation: &Implementation) -> TokenStream {
        match implementation {
            Implementation::Named(name) => quote!(rt::InterfaceImpl::named(#name)),
            Implementation::Effects(effects) if effects.is_empty() => quote!(rt::InterfaceImpl::NO_EFFECTS),
            Implementation::Effects(effects) => {
                let effects = effects.iter().map(effect);
                quote!(rt::InterfaceImpl::effects(&rt::ListedEffects(&[#(#effects),*])))
            }
            Implementation::Hook(interface, id) if self.hooks == Hooks::Required => {
                self.required_entry(owner, interface, *id)
            }
            Implementation::Generated { interface, awaits, .. } if awaits.is_empty() => {
                let handle = interface.handle();
                quote!(rt::InterfaceImpl::of::<#handle, #owner>())
            }
            Implementation::Generated { interface, .. } | Implementation::Hook(interface, _) => {
                let handle = interface.handle();
                quote!(rt::InterfaceProbe::<#handle, #owner>::IMPL)
            }
        }
    }

    /// An entry that does not compile without the user's impl, and then says what to write.
    fn required_entry(&self, owner: &Ident, interface: &InterfacePath, id: HookId) -> TokenStream {
        let (hook, handle) = (&self.model.hooks[id.0], interface.handle());
        let methods: Vec<_> = hook.methods.iter().map(|method| format!("`{method}`")).collect();
        let message = format!(
            "`{owner}` declares an interface, so it needs the hook `{}`\nwrite {}\n\
             `odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them",
            hook.interface,
            methods.join(" and ")
        );
        quote!(rt::InterfaceProbe::<#handle, #owner>::IMPL.required(#message))
    }
}

/// The impls of the interfaces that a definition answers in full.
pub(super) fn impls(owner: &Ident, extras: &Extras) -> TokenStream {
    let impls = extras.interfaces.iter().filter_map(|it| {
        let Implementation::Generated { interface, methods, awaits } = it else { return None };
        // A bound with no generic in it must hold; one that binds a lifetime may fail.
        let bounds = (!awaits.is_empty()).then(|| quote!(where #(for<'a> #owner: #awaits),*));
        let allow = (!methods.is_empty()).then(|| quote!(#[allow(unused_variables)]));
        let methods = methods.iter().map(function);
        Some(quote!(#allow impl #interface for #owner #bounds { #(#methods)* }))
    });
    impls.collect()
}

fn declaration(interface: &Interface) -> TokenStream {
    let Interface { path, cpp_name, bases, .. } = interface;
    let (doc, name, handle) = (rustdoc::doc(&interface.doc), &path.name, path.handle_name());
    let subject = match interface.subject {
        Subject::Op => quote!(ir::Op),
        Subject::Type => quote!(ir::Type),
        Subject::Attr => quote!(ir::Attr),
    };
    let members = |is_static| -> TokenStream {
        interface.methods.iter().filter(|it| it.is_static == is_static).map(documented).collect()
    };
    let (methods, functions) = (members(false), members(true));
    let functions = (!functions.is_empty()).then(|| quote!(static { #functions }));
    let supertraits = (!bases.is_empty()).then(|| quote!(: #(#bases),*));
    let parent = bases.first().map_or_else(|| subject.clone(), |base| base.handle().into_token_stream());
    let stage = ident(if interface.verifies_regions { "verify_regions" } else { "verify" });
    let check = interface.verify.is_some().then(|| quote!(#stage = #handle::__verify;));
    quote! {
        ir::interface! {
            #doc
            pub trait #name for #subject #supertraits { #methods }
            #functions
            pub struct #handle(#parent) = #cpp_name;
            #check
        }
    }
}

fn documented(method: &Method) -> TokenStream {
    let description =
        if method.description.is_empty() { "A method of the interface." } else { &method.description };
    let (doc, function) = (rustdoc::text(description), function(method));
    quote!(#doc #function)
}

fn function(method: &Method) -> TokenStream {
    let signature = method.signature();
    match &method.body {
        Some(body) => quote!(#signature #body),
        None => quote!(#signature;),
    }
}

fn effect(effect: &Effect) -> TokenStream {
    let kind = ident(effect.kind);
    let resource = effect.resource.iter();
    let stage = (effect.stage != 0).then(|| Literal::i64_unsuffixed(effect.stage)).into_iter();
    let full = effect.is_full.then(|| quote!(.full()));
    let on = effect.on.map(part).map_or_else(|| quote!(None), |part| quote!(Some(#part)));
    quote!((rt::Effect::new(rt::EffectKind::#kind) #(.resource(#resource))* #(.stage(#stage))* #full, rt::Option::#on))
}

fn part(part: Part) -> TokenStream {
    let (variant, index) = match part {
        Part::Operand(index) => (quote!(Operand), index),
        Part::Result(index) => (quote!(Result), index),
        Part::Attr(index) => (quote!(Attr), index),
    };
    let index = rust::number(index);
    quote!(rt::Part::#variant(#index))
}
