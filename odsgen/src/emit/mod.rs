//! Writes the [`Model`] as Rust, with `quote`. This stage sees no record, and cannot fail.
//!
//! The output names the runtime `ir`, and reaches the runtime's internals only through the alias `rt`.

mod builder;
mod closure;
mod dialect;
mod enums;
mod extras;
#[cfg(feature = "format")]
mod format;
mod hook;
mod interface;
mod link;
mod module;
mod op;
mod op_draft;
mod parametric;
mod pass;
mod rules;
mod rustdoc;
#[cfg(feature = "lsp")]
mod signatures;
#[cfg(feature = "format")]
mod stubs;
mod table;

use indexmap::IndexSet;
use module::Section;
pub(crate) use module::{Layout, ModuleText};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
#[cfg(feature = "lsp")]
pub(crate) use signatures::signatures;
#[cfg(feature = "format")]
pub use stubs::{stubs, stubs_of};

use crate::Hooks;
use crate::model::{Definitions, Model};
use crate::rust::ident;

/// The Rust items of a dialect, to stand inside a module of the user's. Each definition is one long line.
pub fn rust(model: &Model, hooks: Hooks) -> String {
    whole(model, ModuleText::new(hooks, Layout::Plain))
}

/// The same as [`rust`], laid out for people to read.
#[cfg(feature = "format")]
pub fn formatted_rust(model: &Model, hooks: Hooks) -> String {
    whole(model, ModuleText::new(hooks, Layout::Formatted))
}

fn whole(model: &Model, text: ModuleText) -> String {
    text.write_sections(model);
    text.finish(model)
}

/// The name of the static that describes the op, type or attribute with this Rust name.
pub(crate) fn descriptor(rust_name: &str) -> Ident {
    format_ident!("DEF_{rust_name}")
}

/// The name of `odsgen-ir` in the user's crate.
fn runtime(model: &Model) -> Ident {
    model.runtime_name.clone().unwrap_or_else(|| ident("odsgen_ir"))
}

/// A section that has yet to be made, since another thread may be the one to do so.
type Deferred<'e> = Box<dyn Fn() -> Section + 'e>;

fn defer<'e, T: Into<Section>>(make: impl Fn() -> T + 'e) -> Deferred<'e> {
    Box::new(move || make().into())
}

/// What all parts of the emitter share. Its methods give the tokens of items or of an expression.
pub(crate) struct Emitter<'m> {
    pub model: &'m Model,
    pub hooks: Hooks,
    definitions: Definitions,
    /// How many ops have each format.
    format_uses: Vec<usize>,
    /// The interfaces that definitions list, but that have no methods here.
    named_interfaces: IndexSet<&'m str>,
}

impl<'m> Emitter<'m> {
    pub fn new(model: &'m Model, hooks: Hooks) -> Self {
        let definitions = model.definitions(hooks);
        let mut format_uses = vec![0; definitions.tables.formats.len()];
        for format in definitions.dialect.ops.iter().filter_map(|op| op.format) {
            format_uses[format.0] += 1;
        }
        Emitter { model, hooks, definitions, format_uses, named_interfaces: interface::named(model) }
    }

    /// What makes each section of the generated module, in order.
    fn sections(&self) -> Vec<Deferred<'_>> {
        let (model, dialect) = (self.model, &self.definitions.dialect);
        let wholes =
            |all: &'static [fn(&Emitter) -> TokenStream]| all.iter().map(move |it| defer(move || it(self)));
        let mut sections = Vec::new();
        sections.extend(wholes(&[|it| it.imports(), |it| it.dialect(), |it| it.left_out_checks()]));
        sections.extend(model.interfaces.iter().map(|it| defer(|| self.interface(it))));
        sections.push(defer(|| link::aliases(&model.linked_items)));
        sections.extend(model.enums.iter().map(|it| defer(|| enums::enumeration(it))));
        sections.extend(model.enum_aliases.iter().map(|(name, alias)| defer(|| enums::alias(name, alias))));
        let parametrics =
            model.types.iter().zip(&dialect.types).chain(model.attrs.iter().zip(&dialect.attrs));
        sections.extend(parametrics.map(|(it, def)| defer(|| self.parametric(it, def))));
        sections.extend(model.ops.iter().zip(&dialect.ops).map(|(op, def)| defer(|| self.op(op, def))));
        sections.extend(model.passes.iter().map(|it| defer(|| self.pass(it))));
        sections.extend(wholes(&[|it| it.pass_list(), |it| it.rules()]));
        sections.extend(self.shared_tables());
        sections.extend(wholes(&[|it| it.shared_hooks(), |it| it.hook_markers()]));
        sections
    }

    fn imports(&self) -> TokenStream {
        let runtime = runtime(self.model);
        quote! {
            use super::*;
            use ::core::convert::Into as _;
            use ::#runtime::{self as ir, __private as rt, prelude::*};
            use self::rt::{Absent as _, Unimplemented as _};
        }
    }

    /// A name that the generator makes up gives way to a definition's.
    fn free_name(&self, mut name: String) -> Ident {
        while self.model.item_names.contains_key(&name) {
            name.push('_');
        }
        ident(&name)
    }
}
