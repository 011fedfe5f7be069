//! Writes values of the schema as constant expressions. Their shapes come from the schema, so no variant is named here.

use odsgen_schema::{Describe, FormatId, Shape};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, TokenStreamExt, format_ident, quote};

use super::{Deferred, Emitter, defer, descriptor};
use crate::model::{Code, ConstraintId, DefName, Extras, FunctionId, Home, HookId, HookKind};
use crate::rust::{self, ident};

/// The op, type or attribute whose descriptor is being written.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub handle: &'a Ident,
    pub extras: &'a Extras,
}

/// A value of the schema, as an expression for a static.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    emitter: &'a Emitter<'a>,
    owner: Option<Owner<'a>>,
    value: &'a dyn Describe,
}

impl Emitter<'_> {
    /// A value that belongs to no op, type or attribute.
    pub(super) fn table<'a>(&'a self, value: &'a dyn Describe) -> Table<'a> {
        Table { emitter: self, owner: None, value }
    }

    /// The descriptor of an op, type or attribute.
    pub(super) fn descriptor<'a>(&'a self, owner: Owner<'a>, value: &'a dyn Describe) -> Table<'a> {
        Table { emitter: self, owner: Some(owner), value }
    }

    /// The statics that descriptors refer to. Each costs rustc time, so a predicate or format with one use has none.
    pub(super) fn shared_tables<'e>(&'e self) -> Vec<Deferred<'e>> {
        let tables = &self.definitions.tables;
        let item = |name: Ident, ty: &'static str, value: &'e dyn Describe| {
            defer(move || {
                let (ty, value) = (ident(ty), self.table(value));
                quote!(static #name: rt::#ty = #value;)
            })
        };
        let shared =
            tables.shared.iter().enumerate().filter(|&(index, _)| self.model.shared_exprs[index].is_reused);
        let mut items: Vec<_> = shared.map(|(index, it)| item(predicate(index), "Expr", it)).collect();
        items.extend((0..).zip(&tables.constraints).map(|(at, it)| item(constraint(at), "Constraint", it)));
        let formats = tables.formats.iter().enumerate().filter(|&(at, _)| self.format_uses[at] > 1);
        items.extend(formats.map(|(at, it)| item(format(at), "OpFormat", it)));
        items.extend((0..).zip(&tables.functions).map(|(at, it)| item(function(at), "ScalarFunction", it)));
        items.extend(self.named_interfaces.iter().map(|it| defer(|| self.named_interface(it))));
        items
    }

    /// The predicate that the one field of a variant refers to, if nothing else turned out to use it.
    fn unshared(&self, fields: &[&dyn Describe]) -> Option<&dyn Describe> {
        let ([field], mut index) = (fields, None) else { return None };
        field
            .describe(&mut |shape| index = if let Shape::Shared(id) = shape { Some(id.index) } else { None });
        let index = index.filter(|&index| !self.model.shared_exprs[index].is_reused)?;
        Some(&self.definitions.tables.shared[index])
    }

    /// `&'static rt::OpHooks` or `&'static rt::DialectHooks`.
    fn hook_set(&self, ty: TokenStream, hooks: &[(HookKind, HookId)]) -> TokenStream {
        let fields = hooks.iter().map(|&(kind, id)| {
            let (field, hook) = (ident(kind.field().expect("this kind has a field")), self.hook(id));
            quote!(#field: #hook)
        });
        quote!(&rt::#ty { #(#fields,)* ..rt::#ty::NONE })
    }

    fn def_ref(&self, name: &DefName) -> TokenStream {
        match self.model.handle_type(name) {
            Some(handle) if name.home == Home::Here => {
                let def = descriptor(&rust::show(&handle));
                quote!(rt::DefRef::Local(&#def))
            }
            Some(handle) => {
                let name = name.qualified();
                quote!(rt::DefRef::of::<#handle>(#name))
            }
            None => {
                let name = name.qualified();
                quote!(rt::DefRef::Named(#name))
            }
        }
    }
}

impl ToTokens for Table<'_> {
    fn to_tokens(&self, out: &mut TokenStream) {
        self.value.describe(&mut |shape| self.write(shape, out));
    }
}

impl<'a> Table<'a> {
    fn of<'b>(&self, value: &'b dyn Describe) -> Table<'b>
    where
        'a: 'b,
    {
        Table { emitter: self.emitter, owner: self.owner, value }
    }

    fn owner(&self) -> Owner<'a> {
        self.owner.expect("only descriptors hold interfaces and unasked hooks")
    }

    fn write(&self, shape: Shape, out: &mut TokenStream) {
        let emitter = self.emitter;
        let tokens = match shape {
            Shape::Text(text) => return out.append(Literal::string(text)),
            Shape::Bool(truth) => return truth.to_tokens(out),
            Shape::Int(value) => return Literal::i128_unsuffixed(value).to_tokens(out),
            Shape::Variant(ty, name, []) => {
                let (ty, name) = (ident(ty), ident(name));
                quote!(rt::#ty::#name)
            }
            Shape::Variant(ty, name, fields) => {
                if let Some(predicate) = emitter.unshared(fields) {
                    return self.of(predicate).to_tokens(out);
                }
                let (ty, name, fields) = (ident(ty), ident(name), fields.iter().map(|it| self.of(*it)));
                quote!(rt::#ty::#name(#(#fields),*))
            }
            Shape::Struct(ty, fields) => {
                let (ty, names) = (ident(ty), fields.iter().map(|it| ident(it.0)));
                let values = fields.iter().map(|it| self.of(it.1));
                quote!(rt::#ty { #(#names: #values),* })
            }
            Shape::Sparse(ty, fields) => {
                let (ty, names) = (ident(ty), fields.iter().filter_map(|it| it.1.map(|_| ident(it.0))));
                let values = fields.iter().filter_map(|it| Some(self.of(it.1?)));
                quote!(rt::#ty { #(#names: #values,)* ..rt::#ty::BLANK })
            }
            Shape::List(items) => {
                let items = items.map(|it| self.of(it));
                quote!(&[#(#items),*])
            }
            Shape::Array(items) => {
                let items = items.map(|it| self.of(it));
                quote!([#(#items),*])
            }
            Shape::Ref(value) => reference(self.of(value)),
            Shape::Pair(first, second) => {
                let (first, second) = (self.of(first), self.of(second));
                quote!((#first, #second))
            }
            Shape::Option(Some(value)) => some(self.of(value)),
            Shape::Option(None) | Shape::Code(Code::None) => quote!(rt::None),
            Shape::Flags(flags) => {
                let names = flags.names().map(ident);
                quote!(rt::flags!(#(#names)*))
            }
            Shape::Constraint(ConstraintId(index)) => reference(constraint(index)),
            Shape::Shared(id) => reference(predicate(id.index)),
            Shape::Format(FormatId(index)) if emitter.format_uses[index] > 1 => reference(format(index)),
            Shape::Format(FormatId(index)) => reference(self.of(&emitter.definitions.tables.formats[index])),
            Shape::ScalarFunction(FunctionId(index)) => reference(function(index)),
            Shape::Enum(def) => {
                let path = emitter.model.enum_type(def);
                quote!(<#path as rt::Enum>::DEF)
            }
            Shape::Def(name) => emitter.def_ref(name),
            Shape::Interface(interface) => {
                let Owner { handle, extras } = self.owner();
                emitter.interface_entry(handle, &extras.interfaces[interface.position])
            }
            Shape::OpHooks(hooks) => emitter.hook_set(quote!(OpHooks), &hooks.0),
            Shape::DialectHooks(hooks) => emitter.hook_set(quote!(DialectHooks), &hooks.0),
            Shape::Code(Code::Hook(id)) => emitter.hook(id),
            Shape::Code(Code::Unasked(kind)) => {
                let probe = super::hook::probe(kind.name(), self.owner().handle);
                quote!(#probe::OPTIONAL)
            }
            Shape::Code(Code::Closure(id)) => some(super::closure::adapter(&emitter.model.closures[id.0])),
        };
        out.extend(tokens);
    }
}

fn reference(value: impl ToTokens) -> TokenStream {
    quote!(&#value)
}

fn some(value: impl ToTokens) -> TokenStream {
    quote!(rt::Some(#value))
}

fn predicate(index: usize) -> Ident {
    format_ident!("PREDICATE_{index}")
}

fn constraint(index: usize) -> Ident {
    format_ident!("CONSTRAINT_{index}")
}

fn format(index: usize) -> Ident {
    format_ident!("FORMAT_{index}")
}

fn function(index: usize) -> Ident {
    format_ident!("FUNCTION_{index}")
}
