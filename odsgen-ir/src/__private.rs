//! What generated code and the loader of definitions call. It may change in any release.

// Under these names, generated code can use them beside an op that is called `Option`.
pub use std::{convert::Into, option::Option, option::Option::None, option::Option::Some};

pub use crate::answered::usual;
pub use crate::context::linked::{DialectHooks, Inlining, OpHooks};
pub use crate::hooks::markers::*;
pub use crate::hooks::probes::*;
pub use crate::ods::access::*;
pub use crate::ods::declare::*;
pub use crate::ods::def_ref::*;
pub use crate::ods::dispatch::*;
pub use crate::ods::enums::*;
pub use crate::ods::expr::FromVal;
pub use crate::ods::handle::*;
pub use crate::ods::op_def::*;
pub use crate::ods::parametric::*;
pub use crate::ods::segments::*;
pub use crate::ods::*;
pub use crate::rewrite::{Bound, FromBound, Rule};

/// The methods of ops that `.tc` files define.
pub mod comprehension {
    pub use crate::comprehension::{loop_kinds, operand_maps, rebuild_body};
}

crate::interface! {
    /// Stands in for an interface that the module of a linked dialect turns out not to have.
    pub trait Unlinked for crate::Op {
        /// Nothing implements it, so nothing calls this.
        fn never(self);
    }
    pub struct DynUnlinked(crate::Op) = "";
}

/// What one name in the module of a linked dialect turns out to be.
pub trait LinkedItem<const INDEX: usize> {
    /// That module's item, or else a stand-in.
    type Found;
}

/// The phrases of the checks that are not written.
pub fn unwritten(checks: &[(bool, &'static str)]) -> Vec<&'static str> {
    checks.iter().filter(|(is_written, _)| !is_written).map(|&(_, phrase)| phrase).collect()
}
