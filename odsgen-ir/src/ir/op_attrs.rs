//! The attributes of an op: inherent ones in the slots that its definition declares, and others in a dictionary.

use super::Run;
use crate::{AsContext, Attr, Context, NamedAttr, Op};

impl Op {
    #[inline]
    fn slot_run(self, ctx: &Context) -> Run {
        let data = self.data(ctx);
        Run { start: data.slots, len: data.def.map_or(0, |def| def.attributes.len() as u32) }
    }

    /// Its inherent attributes and properties, in the order of its definition.
    #[inline]
    pub fn slots(self, ctx: &Context) -> &[Option<Attr>] {
        &ctx.ir.slots[self.slot_run(ctx).range()]
    }

    /// One of [`Self::slots`].
    #[inline(always)]
    #[track_caller]
    pub fn slot(self, ctx: &Context, index: usize) -> Option<Attr> {
        ctx.ir.slots[self.slot_run(ctx).at(index)]
    }

    /// Fills or empties a slot.
    #[track_caller]
    pub fn set_slot(self, ctx: &mut impl AsContext, index: usize, value: Option<Attr>) {
        let ctx = ctx.as_context();
        ctx.note_change(self, 0..0);
        let at = self.slot_run(ctx).at(index);
        ctx.ir.slots[at] = value;
    }

    /// The dictionary of [`Self::attrs`]; `None` if it would be empty.
    #[inline]
    pub fn dictionary(self, ctx: &Context) -> Option<Attr> {
        self.extra(ctx)?.dictionary
    }

    /// Its discardable attributes, which are those that have no slot, sorted by name.
    #[inline]
    pub fn attrs(self, ctx: &Context) -> &[NamedAttr] {
        self.dictionary(ctx).and_then(|dictionary| dictionary.as_dictionary(ctx)).unwrap_or_default()
    }

    /// What an unregistered op has between `<` and `>`.
    pub fn unregistered_properties(self, ctx: &Context) -> Option<Attr> {
        self.extra(ctx)?.unregistered_properties
    }

    /// Sets [`Self::unregistered_properties`].
    pub fn set_unregistered_properties(self, ctx: &mut Context, properties: Attr) {
        ctx.note_change(self, 0..0);
        self.extra_mut(ctx).unregistered_properties = Some(properties);
    }

    /// The attribute with this name: in a slot, in the dictionary, or among an unregistered op's properties.
    #[inline(always)]
    pub fn attr(self, ctx: &Context, name: &str) -> Option<Attr> {
        match self.def(ctx).and_then(|def| def.slot_index(name)) {
            Some(index) => self.slot(ctx, index),
            None => self.attr_outside_slots(ctx, name),
        }
    }

    fn attr_outside_slots(self, ctx: &Context, name: &str) -> Option<Attr> {
        let extra = self.extra(ctx)?;
        [extra.unregistered_properties, extra.dictionary]
            .into_iter()
            .find_map(|entries| entries?.lookup(ctx, name))
    }

    /// Sets the attribute with this name, wherever [`Self::attr`] would find it.
    pub fn set_attr(self, ctx: &mut impl AsContext, name: &str, value: impl Into<Attr>) {
        let (ctx, value) = (ctx.as_context(), value.into());
        self.change_attr(ctx, name, Some(value));
    }

    /// Removes the attribute with this name, and returns it.
    pub fn remove_attr(self, ctx: &mut Context, name: &str) -> Option<Attr> {
        self.attr(ctx, name).inspect(|_| self.change_attr(ctx, name, None))
    }

    /// Replaces its discardable attributes. An entry with the name of a slot fills that slot.
    pub fn set_attrs(self, ctx: &mut impl AsContext, entries: &[NamedAttr]) {
        let ctx = ctx.as_context();
        ctx.note_change(self, 0..0);
        let mut discardable = smallvec::SmallVec::<[NamedAttr; 8]>::new();
        for entry in entries {
            match self.def(ctx).and_then(|def| def.slot_index(entry.name.as_str(ctx))) {
                Some(index) => self.set_slot(ctx, index, Some(entry.value)),
                None => discardable.push(*entry),
            }
        }
        let dictionary = (!discardable.is_empty()).then(|| Attr::dictionary(ctx, &discardable));
        if dictionary != self.dictionary(ctx) {
            self.extra_mut(ctx).dictionary = dictionary;
        }
    }

    fn change_attr(self, ctx: &mut Context, name: &str, value: Option<Attr>) {
        if let Some(index) = self.def(ctx).and_then(|def| def.slot_index(name)) {
            return self.set_slot(ctx, index, value);
        }
        let properties = self.unregistered_properties(ctx).filter(|it| it.lookup(ctx, name).is_some());
        let entries = properties.and_then(|it| it.as_dictionary(ctx)).unwrap_or(self.attrs(ctx));
        let others = entries.iter().copied().filter(|entry| entry.name.as_str(ctx) != name);
        let entries: Vec<_> = others.chain(value.map(|value| NamedAttr::new(ctx, name, value))).collect();
        match properties {
            Some(_) => self.extra_mut(ctx).unregistered_properties = Some(Attr::dictionary(ctx, &entries)),
            None => self.set_attrs(ctx, &entries),
        }
    }
}
