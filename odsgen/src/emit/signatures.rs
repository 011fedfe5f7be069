//! The methods that a definition gets, as an editor shows them.

use syn::{ImplItem, Item, Visibility};

use super::Emitter;
use crate::Hooks;
use crate::model::Model;
use crate::rust::show;
use crate::source::Span;

/// The signatures of the public methods of the op, type or attribute that is defined at `span`.
pub(crate) fn signatures(model: &Model, hooks: Hooks, span: Span) -> Option<String> {
    let emitter = Emitter::new(model, hooks);
    let dialect = &emitter.definitions.dialect;
    let mut ops = model.ops.iter().zip(&dialect.ops);
    let mut others = model.types.iter().zip(&dialect.types).chain(model.attrs.iter().zip(&dialect.attrs));
    let (name, section) = match ops.find(|(op, _)| op.span == span) {
        Some((op, schema)) => (&op.rust_name, emitter.op(op, schema)),
        None => others
            .find(|(it, _)| it.span == span)
            .map(|(it, schema)| (&it.rust_name, emitter.parametric(it, schema)))?,
    };
    let file: syn::File = syn::parse2(section.items).ok()?;
    let own = file.items.iter().filter_map(|item| match item {
        Item::Impl(it) if it.trait_.is_none() && show(&it.self_ty) == *name => Some(&it.items),
        _ => None,
    });
    let methods = own.flatten().filter_map(|item| match item {
        ImplItem::Fn(it) if matches!(it.vis, Visibility::Public(_)) => {
            Some(format!("    pub {};\n", show(&it.sig)))
        }
        _ => None,
    });
    Some(format!("impl {name} {{\n{}}}", methods.collect::<String>()))
}
