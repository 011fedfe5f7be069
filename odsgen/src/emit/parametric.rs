//! The handle of a type or attribute.

use proc_macro2::TokenStream;
use quote::quote;

use super::table::Owner;
use super::{Emitter, Section, descriptor, extras, rustdoc};
use crate::model::{Parameter, Parametric, ParametricDef, Sort, Subject};
use crate::rust::{self, ident};
use crate::{Hooks, facts};

impl Emitter<'_> {
    pub(super) fn parametric(&self, def: &Parametric, schema: &ParametricDef) -> Section {
        let (base, subject) = match def.sort {
            Sort::Type => (quote!(Type), Subject::Type),
            Sort::Attr => (quote!(Attr), Subject::Attr),
        };
        let dialect = &self.model.dialect.name;
        let about = [facts::parametric_syntax(dialect, def), facts::traits(&def.trait_names)];
        let doc = rustdoc::definition(facts::parametric_name(dialect, def).as_deref(), &def.doc, &about);
        let (name, descriptor) = (ident(&def.rust_name), descriptor(&def.rust_name));
        let (table, bounds) =
            (self.descriptor(Owner { handle: &name, extras: &def.extras }, schema), self.syntax_bounds(def));
        let constructors = self.constructors(def, &bounds);
        let getters = def.parameters.iter().enumerate().map(|(index, it)| self.getter(it, index, &bounds));
        let extras = self.extras(&name, subject, &def.extras);
        let items = quote! {
            pub struct #name { base: ir::#base }
            rt::declared!(#name: #base, #descriptor: ParametricDef);
            static #descriptor: rt::ParametricDef = #table;
            impl #name { #constructors #(#getters)* }
            #extras
        };
        Section { doc, items }
    }

    /// An instance that is kept as text has no parameters, so using them is a compile error that names the
    /// missing hook. The `for` keeps rustc from checking the bound until then.
    fn syntax_bounds(&self, def: &Parametric) -> TokenStream {
        let hooks = def.syntax_hooks();
        // The definition's own Rust may use them, and must compile without hooks.
        let has_rust = !def.extras.items.associated.is_empty() || !def.extras.builders.is_empty();
        if self.hooks == Hooks::Required || hooks.is_empty() || def.parameters.is_empty() || has_rust {
            return TokenStream::new();
        }
        let hooks = hooks.iter().map(|id| &self.model.hooks[id.0]);
        let (targets, traits) = (hooks.clone().map(|it| &it.target), hooks.map(|it| &it.interface));
        quote!(where #(for<'h> #targets: ir::hooks::#traits),*)
    }

    fn constructors(&self, def: &Parametric, bounds: &TokenStream) -> TokenStream {
        let names: Vec<_> = def.parameters.iter().map(|it| ident(&it.name.rust)).collect();
        let types = def.parameters.iter().map(|it| match self.model.argument_type(&it.storage) {
            ty if it.may_be_absent() => rust::option(ty),
            ty => ty,
        });
        let parameters = quote!(ctx: &ir::Context #(, #names: #types)*);
        let values = quote!(&mut [#(#names.into()),*]);
        let (noun, can_fail) = (def.sort.noun(), !def.parameters.is_empty() || def.verifier.is_some());
        let checked = can_fail.then(|| {
            let doc = rustdoc::line(&format!("The {noun} with these parameters, or why they are not valid."));
            let get = extras::default_builder(&def.extras, "get_checked");
            quote!(#doc #[inline] #get(#parameters) -> ir::Result<Self> { rt::checked_instance(ctx, #values) })
        });
        let more = if can_fail { " with these parameters. Panics unless they are valid" } else { "" };
        let (doc, get) =
            (rustdoc::line(&format!("The {noun}{more}.")), extras::default_builder(&def.extras, "get"));
        quote! {
            #doc
            #[inline]
            #[track_caller]
            #get(#parameters) -> Self #bounds { rt::instance(ctx, #values) }
            #checked
        }
    }

    fn getter(&self, parameter: &Parameter, index: usize, bounds: &TokenStream) -> TokenStream {
        let (name, index) = (&parameter.name.rust, rust::number(index));
        let doc = rustdoc::part(&format!("The parameter `{name}`"), &parameter.summary);
        let getter = super::op::getter_signature(name, &self.model.parameter_type(parameter));
        let function = ident(if parameter.may_be_absent() { "optional_parameter" } else { "parameter" });
        quote!(#doc #getter #bounds { rt::#function(ctx, self.base.into(), #index) })
    }
}
