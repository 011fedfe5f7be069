//! The default values of attributes and properties.

use std::sync::OnceLock;

use easy_ext::ext;
use rustc_hash::FxHashMap;

use super::{Evaluate, OpDef, Presence, Slot, Store};
use crate::{Attr, Context};

/// Each default as a context has interned it, by the address of its slot. Ops look theirs up whenever they
/// are made or printed.
#[derive(Clone, Default)]
pub(crate) struct DefaultCache(FxHashMap<usize, OnceLock<Option<Attr>>>);

impl DefaultCache {
    pub fn register(&mut self, def: &'static OpDef) {
        for slot in def
            .attributes
            .iter()
            .filter(|it| matches!(it.presence, Presence::Filled(_) | Presence::Implied(_)))
        {
            self.0.insert(std::ptr::from_ref(slot).addr(), OnceLock::new());
        }
    }
}

#[ext(SlotDefaults)]
pub(crate) impl Slot {
    /// The attribute that the definition gives as the default.
    #[inline]
    fn default(&'static self, ctx: &Context) -> Option<Attr> {
        let (Presence::Filled(value) | Presence::Implied(value)) = self.presence else { return None };
        let make = || self.storage.store(ctx, value.literal(ctx)?);
        match ctx.defaults.0.get(&std::ptr::from_ref(self).addr()) {
            Some(cached) => *cached.get_or_init(make),
            None => make(),
        }
    }

    /// What this holds in a new op, as in MLIR: a default is stored, and a property takes its own form.
    #[inline]
    fn complete(&'static self, ctx: &Context, given: Option<Attr>) -> Option<Attr> {
        match (given, self.presence) {
            // One of the wrong kind stays, for the verifier to refuse.
            (Some(given), _) if self.is_property => self.storage.convert(ctx, given).or(Some(given)),
            (None, Presence::Filled(_)) => self.default(ctx),
            (None, Presence::Required) if self.is_property => self.storage.zero(ctx),
            (kept, _) => kept,
        }
    }
}
