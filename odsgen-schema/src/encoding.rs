//! How a dialect encodes its types and attributes in bytecode.

use crate::{Sort, host};

hosted! {
    encoding_types:

    hosted_structs! {
        /// One way to encode the instances of a type or attribute.
        pub struct Encoding {
            /// Whether it is of a type or of an attribute.
            pub sort: Sort,
            /// The number that it starts with.
            pub code: u64,
            /// The position of the definition among the dialect's types or attributes.
            pub def: usize,
            /// The parameters that follow, each with its form. The others are at their defaults.
            pub members: host::List<(usize, Wire)>,
        }
    }

    hosted_enums! {
        /// The form of one value in bytecode.
        pub enum Wire {
            /// That of a property with the value's storage.
            Usual,
            /// The number of an attribute.
            Attr,
            /// The number of an attribute, or none.
            OptionalAttr,
            /// The number of a type.
            Type,
            /// An integer or an enum.
            VarInt,
            /// An integer whose lowest bit is its sign.
            SignedVarInt,
            /// An integer whose lowest bit says whether it is there.
            OptionalVarInt,
            /// A byte.
            Bool,
            /// The bits of an `f64`.
            Double,
            /// The number of a string.
            String,
            /// A length, and that many elements.
            Array(element: host::Ref<Wire>),
            /// A byte that says whether the value follows.
            IfPresent(value: host::Ref<Wire>),
        }
    }
}
