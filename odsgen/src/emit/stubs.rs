//! The hooks of a dialect, as impls for the user to fill in.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse_quote;

use crate::markdown;
use crate::model::{Hook, Model};
use crate::rust::{self, Editable, Node};

/// An impl of every hook whose methods are `todo!()`, to stand beside the generated items.
pub fn stubs(model: &Model) -> String {
    stubs_of(model, &model.hooks.iter().filter(|hook| model.lender(hook).is_none()).collect::<Vec<_>>())
}

/// The same for some of the model's hooks.
pub fn stubs_of(model: &Model, hooks: &[&Hook]) -> String {
    if hooks.is_empty() {
        return "// These definitions need no hooks.\n".to_owned();
    }
    // The prelude may have these names too, and two glob imports would leave them ambiguous.
    let names = model.ops.iter().map(|op| op.rust_name.as_str());
    let contested: Vec<_> = names.filter(|name| may_be_in_prelude(name)).map(rust::ident).collect();
    let contested =
        (!contested.is_empty()).then(|| quote!(pub use self::odsgen_generated::{#(#contested),*};));
    let (runtime, impls) = (super::runtime(model), hooks.iter().map(|hook| stub(model, hook)));
    super::format::file(quote!(use #runtime::prelude::*; #contested #(#impls)*))
}

fn may_be_in_prelude(name: &str) -> bool {
    !name.ends_with("Op") || matches!(name, "Op" | "ModuleOp")
}

fn stub(model: &Model, hook @ Hook { interface, target, reason, .. }: &Hook) -> TokenStream {
    let reason = format!(" For {}.", markdown::inline(&reason.replace('\n', " ")));
    let interface: syn::Type = syn::parse2(interface.to_token_stream()).expect("a trait is named by a path");
    let interface = unshadowed(model, rust::unqualified(interface));
    let signatures = hook.methods().into_iter().map(|method| unshadowed(model, method.signature()));
    quote! {
        #[comment = #reason]
        #[allow(unused_variables)]
        impl #interface for #target { #(#signatures { todo!() })* }
    }
}

/// Gives the full path of each name that an op has taken, as one called `Result` does.
fn unshadowed<T: Editable>(model: &Model, syntax: T) -> T {
    rust::edit(syntax, |node| {
        let Node::Path(path) = node else { return true };
        let name = path.segments[0].ident.to_string();
        let is_bare = path.leading_colon.is_none() && path.segments.len() == 1;
        if is_bare && may_be_in_prelude(&name) && model.ops.iter().any(|op| op.rust_name == name) {
            let runtime = super::runtime(model);
            let mut full: syn::Path = match &*name {
                "Option" | "Vec" | "String" | "Box" | "FnMut" => parse_quote!(std::prelude::v1),
                _ => parse_quote!(#runtime::prelude),
            };
            full.segments.extend(path.segments.clone());
            *path = full;
        }
        true
    })
}
