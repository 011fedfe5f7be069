//! The properties of ops, which equal ones share.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Cursor, Reader, checked, fault};
use crate::bytecode::properties::Form;
use crate::bytecode::wire;
use crate::ods::{BytecodeReader, Flags, OpDef, Wire};
use crate::text::current_name;
use crate::{Attr, OpState, Result, ensure};

#[derive(Clone, Default)]
pub struct Properties {
    offsets: Vec<usize>,
    end: usize,
    /// The slots that took interning to make, by the numbers of the op's name and of its properties.
    known: FxHashMap<(usize, usize), SmallVec<[Option<Attr>; 4]>>,
}

impl Reader<'_> {
    pub(super) fn property_table(&mut self) -> Result<()> {
        self.properties.end = self.at.end;
        if self.at.left() > 0 {
            self.properties.offsets = self.list(|r| {
                let offset = r.at.offset;
                r.at.sized().map(|_| offset)
            })?;
        }
        Ok(())
    }

    /// Reads the number of an op's properties, and gives them to `state`.
    #[inline]
    pub(super) fn op_properties(&mut self, name: usize, state: &mut OpState) -> Result<()> {
        let number = self.at.index("set of properties", self.properties.offsets.len())?;
        // The ops of one name often have the same properties throughout.
        match &self.names[name].latest {
            Some((latest, slots)) if *latest == number => state.slots.copy_from_slice(slots),
            _ => self.other_properties(name, number, state)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn other_properties(&mut self, name: usize, number: usize, state: &mut OpState) -> Result<()> {
        let bytes = Cursor { offset: self.properties.offsets[number], end: self.properties.end, ..self.at }
            .sized()?;
        let (Some(def), true) = (state.def(), self.names[name].was_registered) else {
            return self.within(bytes, |r| r.properties_as_attr(name, state));
        };
        if self.is_ours && bytes.left() == 0 {
            // They are among its attributes.
            return Ok(());
        } else if def.flags.has(Flags::CPP_ENCODING) {
            return Err(fault(format_args!("the properties of `{}` are encoded by C++", def.name))
                .note("have the other program write this module as text"));
        }
        let layout = &self.names[name].layout;
        let is_costly = matches!(layout.last(), Some((_, Form::Stored | Form::Sizes(_))));
        if let Some(slots) = is_costly.then(|| self.properties.known.get(&(name, number))).flatten() {
            state.slots.copy_from_slice(slots);
            return Ok(());
        }
        self.within(bytes, |r| r.slots(name, def, &mut state.slots)).map_err(|error| {
            // A fault in an attribute leaves the reader there, and says nothing about the op.
            if self.at.end != bytes.end {
                return error;
            }
            error.note(format!(
                "these are properties of `{}`, which the writer may have defined otherwise",
                def.name
            ))
        })?;
        if is_costly {
            self.properties.known.insert((name, number), state.slots.clone());
        }
        let (latest, slots) = self.names[name].latest.get_or_insert_with(|| (number, state.slots[..].into()));
        *latest = number;
        slots.copy_from_slice(&state.slots);
        Ok(())
    }

    #[inline]
    fn slots(&mut self, name: usize, def: &OpDef, slots: &mut [Option<Attr>]) -> Result<()> {
        let lacking = self.lacking_slots(name, def);
        for position in 0..self.names[name].layout.len() {
            let (slot, form) = self.names[name].layout[position];
            slots[slot] = match form {
                _ if lacking.contains(&slot) => None,
                Form::Attr => Some(self.attr()?),
                Form::OptionalAttr => self.optional_attr()?,
                Form::Stored => wire::read(self, Wire::Usual, def.attributes[slot].storage)?,
                Form::Sizes(groups) => Some(self.segment_sizes(groups)?),
            };
        }
        Ok(())
    }

    /// The slots that the writer's version of an op did not have. Each of the others is one number.
    fn lacking_slots(&self, name: usize, def: &OpDef) -> &'static [usize] {
        let (mut rest, later) = (self.at, def.later_slots);
        if later.is_empty() {
            return later;
        }
        let given = std::iter::from_fn(|| rest.varint().ok()).count();
        let lacking = self.names[name].layout.len().saturating_sub(given);
        &later[later.len().saturating_sub(lacking)..]
    }

    /// Either the sizes, or those that are not zero with their positions in their lowest bits.
    fn segment_sizes(&mut self, groups: usize) -> Result<Attr> {
        let mut sizes = SmallVec::<[i32; 16]>::from_elem(0, groups);
        let (count, is_sparse) = self.at.flagged()?;
        let position_bits = if is_sparse && count > 0 { self.at.varint()? } else { 0 };
        ensure!(position_bits <= 8, fault("the position of a size has at most 8 bits"));
        for next in 0..count {
            let bits = self.at.varint()?;
            let position = if is_sparse { bits & ((1 << position_bits) - 1) } else { next };
            let size = i32::try_from(bits >> position_bits).map_err(|_| fault("a group is too large"))?;
            sizes[checked("group", position, groups)?] = size;
        }
        Ok(Attr::dense_array(self.ctx, &sizes))
    }

    /// The properties of an op whose definition the writer or the reader lacks.
    fn properties_as_attr(&mut self, name: usize, state: &mut OpState) -> Result<()> {
        if self.names[name].was_registered {
            let op = state.name.as_str(self.ctx);
            let dialect = op.split('.').next().unwrap_or_default();
            return Err(fault(format_args!(
                "the properties of `{op}` cannot be read without its definition"
            ))
            .about_lack_in(dialect)
            .note(match self.ctx.has_dialect(dialect) {
                true => format!("the dialect `{dialect}` has no such op here"),
                false => format!("the dialect `{dialect}` is not registered"),
            }));
        }
        let attr = self.attr()?;
        let Some(def) = state.def() else {
            state.unregistered_properties = Some(attr);
            return Ok(());
        };
        for entry in attr.as_dictionary(self.ctx).ok_or_else(|| self.expected("a dictionary", attr))? {
            let name = current_name(entry.name.as_str(self.ctx));
            let unknown = || fault(format_args!("`{}` has no property `{name}`", def.name));
            state.slots[def.slot_index(name).ok_or_else(unknown)?] = Some(entry.value);
        }
        Ok(())
    }
}
