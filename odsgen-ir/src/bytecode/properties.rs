//! The order and the form in which an op's slots are encoded. Both are those of `mlir-tblgen`.

use super::format::version;
use crate::ods::{Flags, OpDef, Presence, Sizing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Attr,
    OptionalAttr,
    /// A property that is no attribute, whose storage gives its encoding.
    Stored,
    /// The sizes of this many groups of operands or results.
    Sizes(usize),
}

/// Each slot and its form, in the order of the file. It is empty if the op has no properties, or their encoding is not known.
pub fn layout(def: &OpDef, version: u64) -> Box<[(usize, Form)]> {
    if def.flags.has(Flags::NO_PROPERTIES) || def.flags.has(Flags::CPP_ENCODING) {
        return Box::default();
    }
    let (mut by_name, mut stored, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
    // Sizes are sorted among the attributes under the names that they once had.
    let segments = [
        (def.operand_sizing, def.operands.len(), "operand_segment_sizes"),
        (def.result_sizing, def.results.len(), "result_segment_sizes"),
    ];
    for (sizing, groups, name) in segments {
        match sizing {
            Sizing::Even => {}
            Sizing::Slot(slot) if version < version::PACKED_SEGMENT_SIZES => {
                by_name.push((name, slot, Form::Attr))
            }
            Sizing::Slot(slot) => sizes.push((slot, Form::Sizes(groups))),
        }
    }
    for (index, slot) in def.attributes.iter().enumerate() {
        match slot.presence {
            _ if segments.iter().any(|it| it.0 == Sizing::Slot(index)) => {}
            _ if def.attr_encoded_slots.contains(&index) => stored.push((index, Form::Attr)),
            _ if slot.is_property => stored.push((index, Form::Stored)),
            Presence::Required => by_name.push((slot.name, index, Form::Attr)),
            _ => by_name.push((slot.name, index, Form::OptionalAttr)),
        }
    }
    by_name.sort_by_key(|it| it.0);
    by_name.into_iter().map(|(_, slot, form)| (slot, form)).chain(stored).chain(sizes).collect()
}
