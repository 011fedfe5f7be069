//! The default builder of an op: `build` takes what is required, and the draft takes the rest by name.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, extras, rustdoc};
use crate::Hooks;
use crate::model::{Arity, Group, Inference, Op, Part, Presence};
use crate::rust::{ident, number};

/// One thing that a builder can be given.
struct Input {
    name: Ident,
    ty: TokenStream,
    /// The call on the runtime's draft that takes it.
    call: TokenStream,
    is_required: bool,
}

impl Emitter<'_> {
    /// The function `build`, and the struct of its draft if anything is taken by name.
    pub(super) fn default_builder(&self, op: &Op) -> (TokenStream, Option<TokenStream>) {
        let (required, named): (Vec<_>, Vec<_>) = self.inputs(op).into_iter().partition(|it| it.is_required);
        let parameters = required.iter().map(|Input { name, ty, .. }| quote!(#name: #ty));
        let calls = required.iter().map(|it| &it.call);
        let doc = rustdoc::line("A draft of the op, for `Builder::create`.");
        let build = extras::default_builder(&op.extras, "build");
        let head = quote!(#doc #[inline] #build(#(#parameters),*));
        let value = quote!(rt::Draft::<Self>::empty() #(#calls)*);
        if named.is_empty() {
            return (quote!(#head -> rt::Draft<Self> { #value }), None);
        }
        let (handle, draft) = (ident(&op.rust_name), self.free_name(format!("{}Draft", op.rust_name)));
        let setters = named.iter().map(|Input { name, ty, call, .. }| {
            let doc = rustdoc::line(&format!("Gives `{name}`."));
            quote!(#doc #[inline] pub fn #name(self, #name: #ty) -> Self { Self { draft: self.draft #call } })
        });
        let declaration = quote! {
            rt::draft!(#draft, #handle);
            impl #draft { #(#setters)* }
        };
        (quote!(#head -> #draft { #draft { draft: #value } }), Some(declaration))
    }

    /// Result types first, as in MLIR; then arguments, successors and the number of variadic regions.
    fn inputs(&self, op: &Op) -> Vec<Input> {
        let infers = op.comprehension.is_some()
            || !op.builder_deductions(self.hooks).is_empty()
            || matches!(op.inference, Inference::Hook)
                && (self.hooks == Hooks::Required || op.extras.items.implements("InferResultTypes"));
        let mut inputs = Vec::new();
        for (index, result) in op.results.iter().enumerate().filter(|_| !infers) {
            let mut name = format!("{}_type", result.name.rust.trim_end_matches('_'));
            name.extend((result.arity == Arity::Variadic).then_some('s'));
            while op.names().any(|other| other.rust == name) {
                name.push('_');
            }
            inputs.push(members(&name, result, index, "result_type", "Type"));
        }
        inputs.extend(op.arguments.iter().map(|&part| match part {
            Part::Attr(index) => {
                let (slot, name) = (&op.attributes[index], ident(&op.name_of(part).rust));
                let is_required = matches!(slot.presence, Presence::Required);
                let (ty, value) = super::op::literal_parameter(&name, self.model.argument_type(slot.taken()));
                let index = number(index);
                Input { call: quote!(.value(#index, #value)), name, ty, is_required }
            }
            Part::Operand(index) | Part::Result(index) => {
                members(&op.name_of(part).rust, &op.operands[index], index, "operand", "Value")
            }
        }));
        if let Some(it) = &op.comprehension {
            let (ins, outs) = it.accessors.split_at(it.math.inputs());
            inputs.splice(..op.operands.len(), tensors(ins, 0).chain(tensors(outs, 1)));
        }
        for (index, successor) in op.successors.iter().enumerate() {
            inputs.push(members(&successor.name.rust, successor, index, "successor", "Block"));
        }
        if let Some(regions) = op.regions.last().filter(|last| last.arity == Arity::Variadic) {
            let name = ident(&regions.name.rust);
            let call = quote!(.variadic_regions(#name));
            inputs.push(Input { name, ty: quote!(usize), call, is_required: true });
        }
        inputs
    }
}

/// The tensors of a comprehension that make up one operand group. The last of them passes them all on.
fn tensors(tensors: &[String], group: usize) -> impl Iterator<Item = Input> {
    tensors.iter().enumerate().map(move |(position, tensor)| {
        let (group, names) = (number(group), tensors.iter().map(|it| ident(it)));
        let call = (position + 1 == tensors.len()).then(|| quote!(.operands(#group, &[#(#names),*])));
        let (name, ty) = (ident(tensor), quote!(ir::Value));
        Input { name, ty, call: call.unwrap_or_default(), is_required: true }
    })
}

/// The runtime's draft has a method for each kind and arity: `operand`, `operands`, `nested_operands`.
fn members(name: &str, group: &Group, index: usize, kind: &str, member: &str) -> Input {
    let (name, index, member) = (ident(name), number(index), ident(member));
    let (ty, method) = match group.arity {
        Arity::One | Arity::Optional if member == "Type" => (quote!(impl rt::Into<ir::Type>), ident(kind)),
        Arity::One | Arity::Optional => (quote!(ir::#member), ident(kind)),
        Arity::Variadic => (quote!(&[ir::#member]), format_ident!("{kind}s")),
        Arity::Nested(_) => (quote!(&[&[ir::#member]]), format_ident!("nested_{kind}s")),
    };
    Input { call: quote!(.#method(#index, #name)), name, ty, is_required: group.arity != Arity::Optional }
}
