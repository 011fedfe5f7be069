//! The properties of ops, which equal ones share.

use std::io;

use rustc_hash::FxHashMap;

use super::{Append, Output, Writer};
use crate::bytecode::format::Section;
use crate::bytecode::properties::Form;
use crate::bytecode::wire;
use crate::ods::{BytecodeWriter, OpDef, Wire};
use crate::{Attr, Op};

#[derive(Default)]
pub struct Properties {
    bytes: Vec<u8>,
    numbers: FxHashMap<Box<[u8]>, usize>,
}

impl Writer<'_> {
    pub(super) fn write_properties(&mut self, out: &mut Output) -> io::Result<()> {
        let mut count = Vec::new();
        count.size(self.properties.numbers.len());
        out.section(Section::Properties, &[&count, &self.properties.bytes])
    }

    /// The number of an op's properties. `None` if it has none, or they have to be written by name.
    #[inline]
    pub(super) fn properties_number(&mut self, op: Op, name: usize) -> Option<usize> {
        let ctx = self.ctx;
        let Some(def) = op.def(ctx) else {
            self.attr(op.unregistered_properties(ctx)?);
            return Some(self.shared_properties());
        };
        let (slots, known) = (op.slots(ctx), &self.body.names[name]);
        if known.layout.is_empty() {
            return None;
        }
        // The ops of one name often have the same properties throughout.
        if let Some((_, number)) = known.latest.filter(|(latest, _)| latest.slots(ctx) == slots) {
            return Some(number);
        }
        let number = self.slots(name, def, slots).map(|()| self.shared_properties());
        self.scratch.clear();
        self.body.names[name].latest = number.map(|number| (op, number));
        number
    }

    /// Empty properties, for an op whose slots are written by name. MLIR takes only attributes so, and would give
    /// the other slots their defaults in silence. This makes it refuse the op.
    #[cold]
    pub(super) fn refusable_properties(&mut self, op: Op) -> Option<usize> {
        op.def(self.ctx)?.attributes.iter().any(|slot| slot.is_property).then(|| self.shared_properties())
    }

    /// The number of the properties that have just been encoded.
    fn shared_properties(&mut self) -> usize {
        let Properties { bytes, numbers } = &mut self.properties;
        let number = numbers.get(&self.scratch[..]).copied().unwrap_or_else(|| {
            bytes.size(self.scratch.len());
            bytes.extend_from_slice(&self.scratch);
            numbers.insert(self.scratch[..].into(), numbers.len());
            numbers.len() - 1
        });
        self.scratch.clear();
        number
    }

    fn slots(&mut self, name: usize, def: &OpDef, slots: &[Option<Attr>]) -> Option<()> {
        for position in 0..self.body.names[name].layout.len() {
            let (slot, form) = self.body.names[name].layout[position];
            match form {
                Form::Attr => self.attr(slots[slot]?),
                Form::OptionalAttr => self.optional_attr(slots[slot]),
                Form::Stored => wire::write(self, Wire::Usual, def.attributes[slot].storage, slots[slot])?,
                Form::Sizes(groups) => {
                    let sizes =
                        slots[slot]?.as_slice::<i32>(self.ctx).filter(|sizes| sizes.len() == groups)?;
                    self.scratch.flagged(groups, false);
                    sizes.iter().try_for_each(|&size| size.try_into().ok().map(|size| self.varint(size)))?;
                }
            }
        }
        Some(())
    }
}
