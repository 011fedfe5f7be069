//! The handle of an op, with its accessors and setters.

use proc_macro2::{Delimiter, Ident, TokenStream};
use quote::{format_ident, quote};
use syn::Type;

use super::table::Owner;
use super::{Emitter, Section, descriptor, rustdoc};
use crate::model::{Arity, Group, Op, OpDef, Presence, Slot, Storage, Subject, Tensor};
use crate::rust::{self, ident, number};
use crate::{Hooks, facts};

impl Emitter<'_> {
    pub(super) fn op(&self, op: &Op, schema: &OpDef) -> Section {
        let about = [facts::op_syntax(op), facts::traits(&op.trait_names)];
        let doc = rustdoc::definition(Some(&op.name), &op.doc, &about);
        let (name, def) = (ident(&op.rust_name), descriptor(&op.rust_name));
        let table = self.descriptor(Owner { handle: &name, extras: &op.extras }, schema);
        let ((build, draft), accessors) = (self.default_builder(op), self.accessors(op));
        let extras = self.extras(&name, Subject::Op, &op.extras);
        // `quote` would copy each of their tokens.
        let methods = proc_macro2::Group::new(Delimiter::Brace, TokenStream::from_iter([build, accessors]));
        let items = quote! {
            pub struct #name { base: ir::Op }
            rt::declared!(#name: Op, #def: OpDef);
            static #def: rt::OpDef = #table;
            impl #name #methods
            #draft
            #extras
        };
        Section { doc, items }
    }

    fn accessors(&self, op: &Op) -> TokenStream {
        let mut tokens = TokenStream::new();
        for (index, operand) in op.operands.iter().enumerate() {
            tokens.extend([getter(operand, index, "operand", "Value"), operand_setters(operand, index)]);
        }
        tokens.extend(
            op.comprehension
                .iter()
                .flat_map(|it| it.math.tensors.iter().zip(&it.accessors))
                .enumerate()
                .map(tensor_accessors),
        );
        let slots = op.attributes.iter().enumerate().filter(|(_, slot)| !slot.is_sizes);
        tokens.extend(
            slots.flat_map(|(index, slot)| [self.slot_accessors(slot, index), attr_getter(op, slot, index)]),
        );
        tokens.extend(op.results.iter().enumerate().map(|(index, it)| getter(it, index, "result", "Value")));
        tokens.extend(op.regions.iter().enumerate().map(|(index, it)| getter(it, index, "region", "Region")));
        tokens.extend(
            op.successors.iter().enumerate().map(|(index, it)| getter(it, index, "successor", "Block")),
        );
        tokens
    }

    fn slot_accessors(&self, slot: &Slot, index: usize) -> TokenStream {
        let is_optional = match &slot.presence {
            Presence::Required => false,
            Presence::Optional => true,
            Presence::Filled(value) | Presence::Implied(value) => {
                self.hooks == Hooks::Optional && value.calls_hook()
            }
        };
        let wrap = |ty| if is_optional { rust::option(ty) } else { ty };
        let (name, setter, index) = (&slot.name.rust, ident(&slot.name.setter()), number(index));
        let doc =
            rustdoc::part(&format!("The attribute `{name}` ({})", facts::presence(slot)), &slot.summary);
        let getter = getter_signature(name, &wrap(self.model.getter_type(slot.given())));
        let value = if slot.converted_to().is_some() { "converted_value" } else { "value" };
        let function = if is_optional { format_ident!("optional_{value}") } else { ident(value) };
        let (replaces, argument) = (replaces(name), wrap(self.model.argument_type(slot.taken())));
        let (argument, value) = literal_parameter(&ident("value"), argument);
        quote! {
            #doc
            #getter { rt::#function(ctx, self.base, #index) }
            #replaces
            #[inline]
            pub fn #setter(self, ctx: &mut impl ir::AsContext, value: #argument) {
                rt::set_value(ctx, self.base, #index, #value)
            }
        }
    }
}

/// The type of the parameter for a slot, and a value that converts to a `Literal`. A type or an attribute may come as a handle.
pub(super) fn literal_parameter(name: &Ident, ty: Type) -> (TokenStream, TokenStream) {
    let is_base = |path: &syn::Path| path.segments.len() == 2 && path.segments[0].ident == "ir";
    if matches!(&ty, Type::Path(it) if is_base(&it.path)) && rust::is_named(&ty, &["Type", "Attr"]) {
        (quote!(impl rt::Into<#ty>), quote!(#name.into()))
    } else {
        (quote!(#ty), quote!(#name))
    }
}

/// `value_attr` beside `value`, unless that name is taken.
fn attr_getter(op: &Op, slot: &Slot, index: usize) -> TokenStream {
    let name = format!("{}_attr", slot.name.rust.trim_end_matches('_'));
    let is_own_function =
        |item: &syn::ImplItem| matches!(item, syn::ImplItem::Fn(it) if it.sig.ident == name);
    if matches!(&*name, "set_attr" | "remove_attr")
        || op.methods().any(|(other, _)| other == name)
        || op.extras.items.associated.iter().any(is_own_function)
        || op.extras.builders.iter().any(|it| it.name == name)
    {
        return TokenStream::new();
    }
    let is_there = match &slot.presence {
        Presence::Required => true,
        Presence::Optional => false,
        Presence::Filled(value) | Presence::Implied(value) => !value.calls_hook(),
    };
    // A unit attribute that is false is absent.
    let (ty, function) = match is_there && !matches!(slot.storage, Storage::Unit) {
        true => (quote!(ir::Attr), quote!(attr)),
        false => (quote!(rt::Option<ir::Attr>), quote!(attr_or_default)),
    };
    let (doc, name, index) =
        (rustdoc::line(&format!("`{}` as an attribute.", slot.name.rust)), ident(&name), number(index));
    quote!(#doc #[inline] pub fn #name(self, ctx: &ir::Context) -> #ty { rt::#function(ctx, self.base, #index) })
}

/// A getter up to its body. What its type borrows for `'c` is the context's.
pub(super) fn getter_signature(name: &str, ty: &Type) -> TokenStream {
    let name = ident(name);
    if rust::mentions_lifetime(ty, "c") {
        quote!(#[inline] pub fn #name<'c>(self, ctx: &'c ir::Context) -> #ty)
    } else {
        quote!(#[inline] pub fn #name(self, ctx: &ir::Context) -> #ty)
    }
}

fn replaces(name: &str) -> TokenStream {
    rustdoc::line(&format!("Replaces `{name}`."))
}

/// The runtime names its accessors after the kind and the arity: `operand`, `optional_operand`, `operands`.
fn getter(group: &Group, index: usize, kind: &str, member: &str) -> TokenStream {
    let (name, member, index) = (&group.name.rust, rust::ty(&["ir::", member].concat()), number(index));
    let (ty, function) = match group.arity {
        Arity::One => (member, ident(kind)),
        Arity::Optional => (rust::option(member), format_ident!("optional_{kind}")),
        Arity::Variadic => (rust::borrowed(None, rust::slice(member)), format_ident!("{kind}s")),
        Arity::Nested(_) => (syn::parse_quote!(rt::Lists<'c>), format_ident!("nested_{kind}s")),
    };
    let (doc, getter) =
        (rustdoc::part(&format!("The {kind} `{name}`"), &group.summary), getter_signature(name, &ty));
    quote!(#doc #getter { rt::#function(ctx, self.base, #index) })
}

fn operand_setters(group: &Group, index: usize) -> TokenStream {
    let (name, setter, index) = (&group.name.rust, ident(&group.name.setter()), number(index));
    let (ty, function) = match group.arity {
        Arity::One => (quote!(ir::Value), quote!(set_operand)),
        Arity::Optional => (quote!(rt::Option<ir::Value>), quote!(set_optional_operand)),
        Arity::Variadic => (quote!(&[ir::Value]), quote!(set_operands)),
        Arity::Nested(_) => (quote!(&[&[ir::Value]]), quote!(set_nested_operands)),
    };
    let editor = (group.arity == Arity::Variadic).then(|| {
        let doc = rustdoc::line(&format!("`{name}`, to append to or erase from."));
        let editor = ident(&group.name.editor());
        quote! {
            #doc
            #[inline]
            pub fn #editor(self, ctx: &mut ir::Context) -> rt::OperandsMut<'_> {
                rt::operands_mut(ctx, self.base, #index)
            }
        }
    });
    let doc = replaces(name);
    quote! {
        #doc
        #[inline]
        pub fn #setter(self, ctx: &mut impl ir::AsContext, value: #ty) {
            rt::#function(ctx, self.base, #index, value)
        }
        #editor
    }
}

/// A comprehension gives each of its tensors a name.
fn tensor_accessors((index, (Tensor { name, .. }, rust_name)): (usize, (&Tensor, &String))) -> TokenStream {
    let (doc, getter) = (rustdoc::line(&format!("The operand `{name}`.")), ident(rust_name));
    let (replaces, setter, index) = (replaces(name), format_ident!("set_{rust_name}"), number(index));
    quote! {
        #doc
        #[inline]
        pub fn #getter(self, ctx: &ir::Context) -> ir::Value { self.base.operand(ctx, #index) }
        #replaces
        #[inline]
        pub fn #setter(self, ctx: &mut impl ir::AsContext, value: ir::Value) { self.base.set_operand(ctx, #index, value) }
    }
}
