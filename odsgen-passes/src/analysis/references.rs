//! The symbol references inside attributes and types.

use std::rc::Rc;

use odsgen_ir::{Attr, AttrKind, Context, Instance, Type, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// Finds references. Attributes share their parts, so each is looked at once.
#[derive(Default)]
pub(super) struct References(FxHashMap<Attr, Rc<[Attr]>>);

impl References {
    /// The distinct references in an attribute.
    pub(super) fn in_attr(&mut self, ctx: &Context, attr: Attr) -> Rc<[Attr]> {
        if let Some(known) = self.0.get(&attr) {
            return known.clone();
        }
        let mut found = Vec::from_iter(attr.as_symbol_ref(ctx).map(|_| attr));
        let mut seen = FxHashSet::default();
        map_parts(ctx, attr, &mut |part| {
            found.extend(self.in_attr(ctx, part).iter().filter(|&&it| seen.insert(it)));
            part
        });
        self.0.entry(attr).insert_entry(found.into()).get().clone()
    }
}

/// `attr` with each attribute inside it that is a key of `replaced` changed to its value. `replaced` learns more.
pub(super) fn replace(ctx: &Context, attr: Attr, replaced: &mut FxHashMap<Attr, Attr>) -> Attr {
    if let Some(&known) = replaced.get(&attr) {
        return known;
    }
    let new = map_parts(ctx, attr, &mut |part| replace(ctx, part, replaced));
    replaced.insert(attr, new);
    new
}

type Map<'m> = &'m mut dyn FnMut(Attr) -> Attr;

/// Rebuilds an attribute from what `map` makes of its parts. A type among them is given as an attribute.
fn map_parts(ctx: &Context, attr: Attr, map: Map) -> Attr {
    let mut kind = match attr.kind(ctx) {
        &AttrKind::Type(ty) => return Attr::from_type(ctx, map_type_parts(ctx, ty, map)),
        kind @ (AttrKind::Array(_)
        | AttrKind::Dictionary(_)
        | AttrKind::Distinct { .. }
        | AttrKind::Dialect(_)) => kind.clone(),
        _ => return attr,
    };
    match &mut kind {
        AttrKind::Array(items) => items.iter_mut().for_each(|item| *item = map(*item)),
        AttrKind::Dictionary(entries) => entries.iter_mut().for_each(|entry| entry.value = map(entry.value)),
        AttrKind::Distinct { referenced, .. } => *referenced = map(*referenced),
        AttrKind::Dialect(instance) => map_parameters(instance, map),
        _ => {}
    }
    Attr::get(ctx, kind)
}

fn map_parameters(instance: &mut Instance, map: Map) {
    instance.params.iter_mut().flatten().for_each(|parameter| *parameter = map(*parameter));
}

fn map_type_parts(ctx: &Context, ty: Type, map: Map) -> Type {
    let mut kind = ty.kind(ctx).clone();
    let (types, attrs): (Vec<&mut Type>, Vec<&mut Option<Attr>>) = match &mut kind {
        TypeKind::Tuple(types) => (types.iter_mut().collect(), vec![]),
        TypeKind::Function { inputs, results } => (inputs.iter_mut().chain(results).collect(), vec![]),
        TypeKind::Vector { element, .. } | TypeKind::UnrankedTensor { element } => (vec![element], vec![]),
        TypeKind::Tensor { element, encoding, .. } => (vec![element], vec![encoding]),
        TypeKind::MemRef { element, layout, memory_space, .. } => (vec![element], vec![layout, memory_space]),
        TypeKind::UnrankedMemRef { element, memory_space } => (vec![element], vec![memory_space]),
        TypeKind::Dialect(instance) => (vec![], instance.params.iter_mut().collect()),
        _ => return ty,
    };
    for part in types {
        *part = map(Attr::from_type(ctx, *part)).as_type(ctx).unwrap_or(*part);
    }
    attrs.into_iter().flatten().for_each(|part| *part = map(*part));
    Type::get(ctx, kind)
}
