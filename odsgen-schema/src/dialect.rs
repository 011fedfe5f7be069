//! Dialects.

use crate::{Encoding, OpDef, ParametricDef};

sparse_structs! {
    /// A dialect, or the part of one that a set of files defines.
    pub struct DialectDef<H> {
        /// The prefix of its ops, types and attributes.
        pub name: H::Text,
        /// Its ops.
        pub ops: H::List<H::Ref<OpDef<H>>>,
        /// Its types.
        pub types: H::List<H::Ref<ParametricDef<H>>>,
        /// Its attributes.
        pub attrs: H::List<H::Ref<ParametricDef<H>>>,
        /// How it encodes those in bytecode. The others are encoded by its hook, or as their text.
        pub encodings: H::List<Encoding<H>>,
        /// Whether it may have types that only its C++ defines, which are then kept as text.
        pub keeps_unknown_types: bool,
        /// The same for attributes.
        pub keeps_unknown_attrs: bool,
        /// Whether all its ops may be inlined anywhere, with no hook to ask.
        pub is_inlinable: bool,
        /// What the dialect's author wrote by hand.
        pub hooks: H::DialectHooks,
    }
}
