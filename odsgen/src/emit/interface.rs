//! The traits of interfaces, their impls, and their entries in descriptors.

use indexmap::IndexSet;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Emitter, extras, rustdoc};
use crate::Hooks;
use crate::model::{
    Extras, HookId, Implementation, Implemented, Interface, InterfacePath, Method, Model, Subject,
};
use crate::rust::ident;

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

    /// An item of the `interfaces` in a descriptor.
    pub(super) fn interface_entry(&self, owner: &Ident, it: &Implemented) -> TokenStream {
        let cpp_name = &it.data.cpp_name;
        match &it.by {
            Implementation::Generated { interface, .. } | Implementation::Hook(interface, _)
                if self.model.linked_interfaces.contains(interface)
                    && (self.hooks == Hooks::Optional || !matches!(it.by, Implementation::Hook(..))) =>
            {
                let handle = interface.handle_name();
                let entry = quote!(rt::InterfaceProbe::<#handle, self::#owner>::IMPL.called(#cpp_name));
                if_linked(interface, quote!(type #handle = rt::DynUnlinked;), entry)
            }
            Implementation::Named => self.named_entry(cpp_name).into_token_stream(),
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

    /// The constant that is the entry of an interface without methods. Many ops list the same few.
    pub(super) fn named_interface(&self, cpp_name: &str) -> TokenStream {
        let name = self.named_entry(cpp_name);
        quote!(const #name: rt::InterfaceImpl = rt::InterfaceImpl::named(#cpp_name);)
    }

    fn named_entry(&self, cpp_name: &str) -> Ident {
        format_ident!("INTERFACE_{}", self.named_interfaces.get_index_of(cpp_name).expect("all are listed"))
    }

    /// An entry that does not compile without the user's impl, and then says what to write.
    fn required_entry(&self, owner: &Ident, interface: &InterfacePath, id: HookId) -> TokenStream {
        let (hook, handle) = (&self.model.hooks[id.0], interface.handle());
        let methods: Vec<_> = hook.methods().iter().map(|method| format!("`{method}`")).collect();
        let message = format!(
            "`{owner}` declares an interface, so it needs the hook `{}`\nwrite {}\n\
             `odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them",
            hook.interface,
            methods.join(" and ")
        );
        quote!(rt::InterfaceProbe::<#handle, #owner>::IMPL.required(#message))
    }
}

/// The C++ names of the interfaces that have no methods here.
pub(super) fn named(model: &Model) -> IndexSet<&str> {
    let others = model.types.iter().chain(&model.attrs).map(|it| &it.extras);
    let listed = model.ops.iter().map(|op| &op.extras).chain(others).flat_map(|it| &it.interfaces);
    listed.filter(|it| matches!(it.by, Implementation::Named)).map(|it| &*it.data.cpp_name).collect()
}

/// Allows an impl of each interface that takes one, and writes those that a definition answers in full.
pub(super) fn impls(model: &Model, owner: &Ident, extras: &Extras) -> TokenStream {
    let impls = extras.interfaces.iter().filter_map(|it| {
        let Implementation::Generated { interface, methods, awaits } = &it.by else { return None };
        // A bound with no generic in it must hold; one that binds a lifetime may fail.
        let bounds = (!awaits.is_empty()).then(|| quote!(where #(for<'a> #owner: #awaits),*));
        let allow = (!methods.is_empty()).then(|| quote!(#[allow(unused_variables)]));
        let (signatures, methods) = (methods.iter().map(Method::signature), methods.iter().map(function));
        if model.linked_interfaces.contains(interface) && awaits.is_empty() {
            let name = &interface.name;
            let item = quote!(#allow impl #name for self::#owner { #(#methods)* });
            let block =
                if_linked(interface, quote!(trait #name: ::core::marker::Sized { #(#signatures;)* }), item);
            return Some(quote!(const _: () = #block;));
        }
        Some(quote!(#allow impl #interface for #owner #bounds { #(#methods)* }))
    });
    let markers = extras.interfaces.iter().filter_map(|it| match &it.by {
        Implementation::Named => None,
        Implementation::Generated { interface, .. } | Implementation::Hook(interface, _)
            if model.linked_interfaces.contains(interface) =>
        {
            let handle = interface.handle_name();
            let marker = quote!(impl<__N> rt::ListsInterface<#handle, __N> for self::#owner {});
            let block = if_linked(interface, quote!(struct #handle;), marker);
            Some(quote!(const _: () = #block;))
        }
        Implementation::Generated { interface, .. } | Implementation::Hook(interface, _) => {
            let handle = interface.handle();
            // Only an interface of hand-written Rust has another name in errors. A parameter costs rustc time.
            Some(match model.interfaces.iter().any(|it| it.path == *interface) {
                true => quote!(impl rt::ListsInterface<#handle> for #owner {}),
                false => quote!(impl<__N> rt::ListsInterface<#handle, __N> for #owner {}),
            })
        }
    });
    markers.chain(impls).collect()
}

/// A block in which the names of a linked interface are those of its module, or else those of the `stand_in`:
/// a glob import shadows the items of an outer block.
fn if_linked(interface: &InterfacePath, stand_in: TokenStream, code: TokenStream) -> TokenStream {
    let mut module = interface.handle();
    module.segments.pop();
    quote!({ #stand_in { use #module *; #code } })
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
