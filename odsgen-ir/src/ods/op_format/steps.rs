//! What a format consists of. Generated code writes these through `op_format!`.

use crate::ods::Storage;

/// The names that the steps of generated code are written in.
pub mod names {
    pub use super::{Argument::*, Item::*, Step::*, when};
}

/// One step of parsing or printing.
pub enum Step {
    /// Prints a space.
    Space,
    /// Prints a line break.
    Newline,
    /// A keyword or punctuation.
    Token(&'static str),
    /// A piece of the op. An attribute of known kind has its short form.
    Plain(Item),
    /// The attribute in this slot, in full.
    Qualified(u16),
    /// The type of one operand or result, without the name of its definition.
    Stripped(Item, &'static Storage),
    /// A step that is skipped unless the text starts with it.
    Maybe(&'static Step),
    /// The types of an operand group that is already parsed, and no more of them than it has operands.
    Counted(u16),
    /// Two lists of types, as a function type.
    Signature(Item, Item),
    /// Sets the unit attribute or property in this slot, and prints nothing.
    Flag(u16),
    /// The position of a custom directive among the format's, and its arguments.
    Custom(u16, &'static [Argument]),
    /// An optional group.
    Group(&'static Clause),
    /// Clauses in any order, each with a literal at its start.
    Oilist(&'static [Clause]),
    /// All that follows may be absent, and what comes first could be mistaken for the next op.
    MayEnd,
}

/// A piece of an op that a format can name.
#[derive(Clone, Copy)]
pub enum Item {
    /// An operand group.
    Operand(u16),
    /// The types of an operand group.
    OperandType(u16),
    /// The types of a result group.
    ResultType(u16),
    /// An attribute or property.
    Slot(u16),
    /// A region group.
    Region(u16),
    /// A successor group.
    Successor(u16),
    /// `operands`
    Operands,
    /// `type(operands)`
    OperandTypes,
    /// `type(results)`
    ResultTypes,
    /// `regions`
    Regions,
    /// `successors`
    Successors,
    /// `attr-dict`
    AttrDict,
    /// `attr-dict-with-keyword`
    KeywordAttrDict,
    /// `prop-dict`
    PropDict,
}

/// An argument of a custom directive.
pub enum Argument {
    /// What the directive parses.
    Bind(Item),
    /// What was parsed before.
    Ref(Item),
    /// A string of the format.
    Text(&'static str),
}

/// Steps that are printed if any of the anchors is present.
pub struct Clause {
    pub(super) anchors: &'static [Item],
    pub(super) steps: &'static [Step],
    pub(super) otherwise: &'static [Step],
    pub(super) inverted: bool,
    pub(super) ambiguous: bool,
}

/// A clause with nothing in its place when it is absent.
pub const fn when(anchors: &'static [Item], steps: &'static [Step]) -> Clause {
    Clause { anchors, steps, otherwise: &[], inverted: false, ambiguous: false }
}

impl Clause {
    /// With these steps in its place when it is absent.
    pub const fn otherwise(self, otherwise: &'static [Step]) -> Self {
        Self { otherwise, ..self }
    }

    /// Printed when its anchors are all absent instead.
    pub const fn inverted(self) -> Self {
        Self { inverted: true, ..self }
    }

    /// With a first literal that may also be the start of what comes in its place.
    pub const fn ambiguous(self) -> Self {
        Self { ambiguous: true, ..self }
    }

    /// The steps from the first that takes any text.
    #[inline]
    pub(super) fn opening(&self) -> &'static [Step] {
        &self.steps[self.steps.iter().take_while(|step| step.takes_no_text()).count()..]
    }
}

impl Step {
    #[inline]
    pub(super) fn takes_no_text(&self) -> bool {
        matches!(self, Self::Space | Self::Newline | Self::MayEnd | Self::Flag(_))
    }
}
