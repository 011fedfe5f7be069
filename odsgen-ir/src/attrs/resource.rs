//! Resources: named blobs that the text keeps after the ops, and that `dense_resource` refers to.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Attr, AttrKind, Context, Ident, SharedBytes, Type};

/// The contents of a [`Resource`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    /// The alignment that the data asks for, a power of two.
    pub alignment: u32,
    /// The data.
    pub data: SharedBytes,
}

/// A named blob, which may be filled in later or never. It is equal only to its clones.
#[derive(Clone, Debug)]
pub struct Resource {
    name: Ident,
    blob: Arc<OnceLock<Blob>>,
}

impl Resource {
    /// A resource without contents. If two that are printed together share a name, one gets a suffix.
    pub fn new(name: Ident) -> Resource {
        Resource { name, blob: Arc::default() }
    }

    /// The name.
    pub fn name(&self) -> Ident {
        self.name
    }

    /// Its name, with a suffix if that is `taken`. What it gives is taken from then on.
    pub(crate) fn unique_name(&self, ctx: &Context, taken: &mut FxHashSet<Ident>) -> Ident {
        let suffixed = |suffix| [self.name.as_bytes(ctx), format!("_{suffix}").as_bytes()].concat();
        let others = (1u64..).map(|suffix| Ident::from_bytes(ctx, &suffixed(suffix)));
        std::iter::once(self.name).chain(others).find(|&name| taken.insert(name)).unwrap_or(self.name)
    }

    /// The contents, if they have been given.
    pub fn blob(&self) -> Option<&Blob> {
        self.blob.get()
    }

    /// Gives the contents, or hands them back if the resource has some.
    pub fn fill(&self, blob: Blob) -> Result<(), Blob> {
        self.blob.set(blob)
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blob, &other.blob)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(Arc::as_ptr(&self.blob), state);
    }
}

impl Attr {
    /// `dense_resource<resource> : ty`
    pub fn dense_resource(ctx: &Context, ty: Type, resource: Resource) -> Attr {
        Attr::get(ctx, AttrKind::DenseResource { ty, resource })
    }
}

/// A resource of some tool, or of a dialect other than builtin, kept only to be written again.
pub(crate) struct KeptResource {
    /// Whether it stands in `dialect_resources` rather than in `external_resources`.
    pub is_dialects: bool,
    pub owner: Ident,
    pub key: Ident,
    pub value: KeptValue,
}

pub(crate) enum KeptValue {
    Bool(bool),
    String(Ident),
    Blob(Blob),
}

impl KeptResource {
    /// Keeps the last value of each key, and brings together the entries of each owner.
    pub fn merge(entries: &mut Vec<Self>) {
        let mut seen = FxHashSet::default();
        entries.reverse();
        entries.retain(|it| seen.insert((it.is_dialects, it.owner, it.key)));
        entries.reverse();
        let mut owners = FxHashMap::default();
        entries.sort_by_cached_key(|it| {
            let next = owners.len();
            *owners.entry((it.is_dialects, it.owner)).or_insert(next)
        });
    }
}
