//! What a dialect takes from the modules of linked ones.

use super::{Enum, Module};

/// An item that the module of a linked dialect has only if that dialect's own files include its definition.
#[derive(Debug)]
pub struct LinkedItem {
    /// The name by which this dialect knows it.
    pub alias: String,
    /// The linked dialect's module.
    pub module: Module,
    /// Its name there.
    pub name: String,
    /// What takes its place if it is not there.
    pub stand_in: StandIn,
}

/// What takes the place of a [`LinkedItem`].
#[derive(Debug)]
pub enum StandIn {
    /// The untyped handle of a type.
    Type,
    /// That of an attribute.
    Attr,
    /// That of an op.
    Op,
    /// An enum of this dialect's own.
    Enum(Box<Enum>),
}
