//! The items that stand for a dialect as a whole.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, descriptor, rustdoc};
use crate::model::Parametric;
use crate::rust::{ident, number};

impl Emitter<'_> {
    pub(super) fn dialect(&self) -> TokenStream {
        let dialect = &self.model.dialect;
        if dialect.name.is_empty() {
            return self.register_rules();
        }
        let (doc, table) = (rustdoc::doc(&dialect.doc), self.dialect_table());
        let (register, items, ops) = (self.register(), &dialect.items.free, self.ops_enum());
        quote!(#doc #table #register #(#items)* #ops)
    }

    /// Ops, types and attributes have statics of their own, which their handles name.
    fn dialect_table(&self) -> TokenStream {
        let odsgen_schema::DialectDef {
            name,
            encodings,
            keeps_unknown_types,
            keeps_unknown_attrs,
            is_inlinable,
            hooks,
            ops: _,
            types: _,
            attrs: _,
        } = &self.definitions.dialect;
        let descriptors =
            |defs: &[Parametric]| defs.iter().map(|it| descriptor(&it.rust_name)).collect::<Vec<_>>();
        let (types, attrs) = (descriptors(&self.model.types), descriptors(&self.model.attrs));
        let (ops, hooks) = (self.model.ops.iter().map(|op| descriptor(&op.rust_name)), self.table(hooks));
        let encodings = self.table(encodings);
        quote! {
            pub static DIALECT: rt::DialectDef = rt::DialectDef {
                name: #name,
                ops: &[#(&#ops),*],
                types: &[#(&#types),*],
                attrs: &[#(&#attrs),*],
                encodings: #encodings,
                keeps_unknown_types: #keeps_unknown_types,
                keeps_unknown_attrs: #keeps_unknown_attrs,
                is_inlinable: #is_inlinable,
                hooks: #hooks,
            };
        }
    }

    fn register(&self) -> TokenStream {
        let doc = rustdoc::line(
            "Makes the dialect known to a context, with those whose definitions it uses by path.",
        );
        let has_rules = self.model.rules.iter().any(|rule| rule.def.is_canonical);
        let rules = has_rules.then(|| quote!(ctx.add_canonical_rules(rules::CANONICAL);));
        let dependencies =
            self.model.dialect.dependencies.iter().map(|module| module.item(&ident("register")));
        let body = match quote!(#rules #(#dependencies(ctx);)*) {
            rest if rest.is_empty() => quote!(ctx.register(&DIALECT);),
            rest => quote!(if ctx.register(&DIALECT) { #rest }),
        };
        quote!(#doc pub fn register(ctx: &mut ir::Context) { #body })
    }

    /// The `register` of files that define no dialect.
    fn register_rules(&self) -> TokenStream {
        if self.model.rules.is_empty() {
            return TokenStream::new();
        }
        let doc = rustdoc::line("Makes the rules that derive from `CanonicalRule` part of canonicalisation.");
        quote!(#doc pub fn register(ctx: &mut ir::Context) { ctx.add_canonical_rules(rules::CANONICAL) })
    }

    fn ops_enum(&self) -> Option<TokenStream> {
        let (name, ops) = (self.free_name("Ops".into()), &self.model.ops);
        let (indices, handles) = ((0..ops.len()).map(number), ops.iter().map(|op| ident(&op.rust_name)));
        (!ops.is_empty()).then(|| quote!(rt::ops! { #name, DIALECT; #(#indices #handles),* }))
    }
}
