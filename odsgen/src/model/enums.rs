//! The model of an enum.

use super::Doc;

/// An `EnumInfo` record.
#[derive(Debug)]
pub struct Enum {
    /// The name of its Rust type.
    pub rust_name: String,
    /// Its qualified C++ name, without leading colons.
    pub cpp_name: String,
    /// What it says of itself.
    pub doc: Doc,
    /// The bits of the integer that holds it.
    pub width: u32,
    /// Its cases, in declared order.
    pub cases: Vec<Case>,
    /// How its cases combine, if it is a bit enum.
    pub bits: Option<Bits>,
}

/// One case of an [`Enum`].
#[derive(Debug)]
pub struct Case {
    /// The name of its variant or constant.
    pub rust_name: String,
    /// How IR spells it.
    pub text: String,
    /// Its bits.
    pub value: u64,
}

/// What only a bit enum has.
#[derive(Debug)]
pub struct Bits {
    /// What is printed between cases.
    pub separator: String,
    /// Whether a group is printed in place of its members.
    pub prefers_groups: bool,
}
