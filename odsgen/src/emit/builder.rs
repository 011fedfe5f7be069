//! Builders with Rust bodies. What a builder is given lives for `'a`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Type, TypeImplTrait, TypeParamBound};

use super::rustdoc;
use crate::model::{Builder, BuilderParameter, Fallback};
use crate::rust::{self, Node};

/// The body becomes a closure that `Builder::create` runs. It holds the required parameters, and is handed
/// the others, which a draft collects by name.
pub(super) fn op_builder(owner: &Ident, builder: &Builder) -> TokenStream {
    let (required, named): (Vec<_>, Vec<_>) = builder.parameters.iter().partition(|it| it.is_required());
    let (name, body) = (&builder.name, body(builder, |_| quote!(given)));
    let (returns, recipe) = match &builder.draft {
        Some(draft) => {
            let nothing = named.iter().map(|_| quote!(rt::None));
            let names = named.iter().map(|it| &it.name);
            let closure = quote!(move |builder, (#(mut #names,)*)| -> Self #body);
            (quote!(#draft<'a>), quote!(#draft { recipe: rt::Recipe::with((#(#nothing,)*), #closure) }))
        }
        None => (quote!(rt::Recipe<'a, Self>), quote!(rt::Recipe::new(move |builder| -> Self #body))),
    };
    let (names, types) = (required.iter().map(|it| &it.name), required.iter().map(|it| taken(&it.ty)));
    let doc =
        rustdoc::text(&format!("A draft of the op, for `Builder::create`. Defined at `{}`.", builder.origin));
    let draft = builder.draft.as_ref().map(|it| draft(owner, it, name, &named));
    quote! {
        impl #owner {
            #doc
            #[allow(unused_mut, unused_variables)]
            pub fn #name<'a>(#(mut #names: #types),*) -> #returns { #recipe }
        }
        #draft
    }
}

fn draft(owner: &Ident, draft: &Ident, builder: &Ident, named: &[&BuilderParameter]) -> TokenStream {
    let doc = rustdoc::line(&format!(
        "What [`{owner}::{builder}`] gives. It takes the parameters that have defaults."
    ));
    let types = named.iter().map(|it| stored(&it.ty));
    let setters = named.iter().enumerate().map(|(index, BuilderParameter { name, ty, .. })| {
        let (doc, index) = (rustdoc::line(&format!("Gives `{name}`.")), rust::number(index));
        let (value, ty) = (store(ty, quote!(value)), taken(ty));
        quote! {
            #doc
            pub fn #name(mut self, value: #ty) -> Self {
                self.recipe.named.#index = rt::Some(#value);
                self
            }
        }
    });
    quote! {
        #doc
        #[must_use]
        pub struct #draft<'a> { recipe: rt::Recipe<'a, #owner, (#(rt::Option<#types>,)*)> }
        impl rt::Build for #draft<'_> {
            type Output = #owner;
            fn build(self, builder: &mut ir::Builder) -> ir::Result<#owner> {
                rt::Build::build(self.recipe, builder)
            }
        }
        impl<'a> #draft<'a> { #(#setters)* }
    }
}

/// Types and attributes are made at once, so a parameter with a default is an `Option`.
pub(super) fn parametric_builder(owner: &Ident, builder: &Builder) -> TokenStream {
    let Builder { name, returns, parameters, .. } = builder;
    let names = parameters.iter().map(|it| &it.name);
    let types = parameters
        .iter()
        .map(|it| if it.is_required() { taken(&it.ty) } else { rust::option(taken(&it.ty)) });
    let doc = rustdoc::text(&format!("Makes one. Defined at `{}`.", builder.origin));
    let body = body(builder, |ty| store(ty, quote!(given)));
    quote! {
        impl #owner {
            #doc
            #[allow(unused_mut, unused_variables)]
            pub fn #name<'a>(ctx: &ir::Context #(, mut #names: #types)*) -> #returns #body
        }
    }
}

/// The builder's statements, after those that fill in the defaults. `given` stores a value that was given.
fn body(builder: &Builder, given: impl Fn(&Type) -> TokenStream) -> TokenStream {
    let defaults = builder.parameters.iter().filter_map(|BuilderParameter { name, ty, fallback }| {
        let Fallback::Value(default) = fallback else { return None };
        let (given, default, ty) = (given(ty), store(ty, default.to_token_stream()), stored(ty));
        Some(quote!(let mut #name: #ty = match #name { rt::Some(given) => #given, _ => #default };))
    });
    let statements = &builder.body.stmts;
    quote!({ #(#defaults)* #(#statements)* })
}

/// The type of the function's parameter, in which each `impl Trait` outlives the draft.
fn taken(ty: &Type) -> Type {
    rust::edit(ty.clone(), |node| match node {
        // What is borrowed for `'a` outlives it already.
        Node::Type(Type::Reference(_)) => false,
        Node::Type(Type::ImplTrait(it)) => {
            outlive(it);
            true
        }
        _ => true,
    })
}

fn outlive(it: &mut TypeImplTrait) {
    let lifetime = TypeParamBound::Lifetime(rust::lifetime("a"));
    // After `Fn() -> &dyn Trait`, a `+` could belong to either type.
    let is_call = |bound: &TypeParamBound| {
        matches!(bound, TypeParamBound::Trait(bound) if bound.path.segments.iter().any(|segment| {
            matches!(&segment.arguments, syn::PathArguments::Parenthesized(call)
                if matches!(call.output, syn::ReturnType::Type(..)))
        }))
    };
    if it.bounds.last().is_some_and(is_call) {
        it.bounds.insert(0, lifetime)
    } else {
        it.bounds.push(lifetime)
    }
}

/// The one type that holds both a given value and the default. A trait object can have one lifetime only.
fn stored(ty: &Type) -> TokenStream {
    let Type::ImplTrait(it) = ty else { return ty.to_token_stream() };
    let mut it = it.clone();
    it.bounds = it.bounds.into_iter().filter(|bound| matches!(bound, TypeParamBound::Trait(_))).collect();
    outlive(&mut it);
    let bounds = it.bounds;
    quote!(::std::boxed::Box<dyn #bounds>)
}

/// A value of the type, as [`stored`] holds it.
fn store(ty: &Type, value: TokenStream) -> TokenStream {
    if matches!(ty, Type::ImplTrait(_)) { quote!(::std::boxed::Box::new(#value)) } else { value }
}
