//! Dialects.

use crate::{Encoding, OpDef, ParametricDef, host};

hosted! {
    dialect_types:

    sparse_structs! {
        /// A dialect, or the part of one that a set of files defines.
        pub struct DialectDef {
            /// The prefix of its ops, types and attributes.
            pub name: host::Text,
            /// Its ops.
            pub ops: host::List<host::Ref<OpDef>>,
            /// Its types.
            pub types: host::List<host::Ref<ParametricDef>>,
            /// Its attributes.
            pub attrs: host::List<host::Ref<ParametricDef>>,
            /// How it encodes those in bytecode. The others are encoded by its hook, or as their text.
            pub encodings: host::List<Encoding>,
            /// Whether it may have types that only its C++ defines, which are then kept as text.
            pub keeps_unknown_types: bool,
            /// The same for attributes.
            pub keeps_unknown_attrs: bool,
            /// Whether all its ops may be inlined anywhere, with no hook to ask.
            pub is_inlinable: bool,
            /// What the dialect's author wrote by hand.
            pub hooks: host::DialectHooks,
        }
    }
}
