//! The numbers that the format fixes.

pub const MAGIC: &[u8] = b"ML\xEFR";

/// What fills the room before aligned data.
pub const PADDING: u8 = 0xCB;

/// How the name of this writer starts. In its files, `distinct[N]` in the text of an entry is attribute `N`.
/// To MLIR such a number means nothing outside that text.
pub const PRODUCER: &str = "odsgen";

/// The first version with each feature.
pub mod version {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCS: u64 = 4;
    pub const OP_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENT_SIZES: u64 = 6;
    pub const LATEST: u64 = 6;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceIndex,
    DialectVersion,
    Properties,
}

impl Section {
    /// Set in the number of a section that has an alignment.
    pub const ALIGNED: u8 = 0x80;

    /// What each holds, by its number.
    pub const CONTENTS: [&str; 9] = [
        "strings",
        "dialects",
        "types and attributes",
        "the sizes of types and attributes",
        "ops",
        "resources",
        "the names of resources",
        "a dialect's version",
        "properties",
    ];
}

/// The bits that say which parts an op has.
pub mod part {
    /// `part` if the op has it, and else no bit.
    #[inline]
    pub fn bit(has: bool, part: u8) -> u8 {
        u8::from(has) * part
    }

    pub const ATTRS: u8 = 0x01;
    pub const RESULTS: u8 = 0x02;
    pub const OPERANDS: u8 = 0x04;
    pub const SUCCESSORS: u8 = 0x08;
    pub const REGIONS: u8 = 0x10;
    pub const USE_ORDERS: u8 = 0x20;
    pub const PROPERTIES: u8 = 0x40;
}

/// The kinds of resources.
pub mod resource {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// What a builtin attribute starts with.
pub mod attr {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL_REF: u64 = 4;
    pub const SYMBOL_REF: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE_LOC: u64 = 10;
    pub const POINT_LOC: u64 = 11;
    pub const FUSED_LOC: u64 = 12;
    pub const FUSED_LOC_WITH_METADATA: u64 = 13;
    pub const NAME_LOC: u64 = 14;
    pub const UNKNOWN_LOC: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE_NUMBERS: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const RANGE_LOC: u64 = 22;
}

/// What a builtin type starts with.
pub mod ty {
    use crate::Type;

    pub const INTEGER: u64 = 0;
    pub const FUNCTION: u64 = 2;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_IN_SPACE: u64 = 11;
    pub const TENSOR: u64 = 13;
    pub const ENCODED_TENSOR: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;

    /// The types that are their code alone.
    pub const PLAIN: [(u64, Type); 8] = [
        (1, Type::INDEX),
        (3, Type::BF16),
        (4, Type::F16),
        (5, Type::F32),
        (6, Type::F64),
        (7, Type::F80),
        (8, Type::F128),
        (12, Type::NONE),
    ];

    /// Those that got a code after MLIR 22. They are written as text, which any release reads.
    pub const LATER_PLAIN: [(u64, Type); 12] = [
        (21, Type::TF32),
        (22, Type::F8E5M2),
        (23, Type::F8E4M3),
        (24, Type::F8E4M3FN),
        (25, Type::F8E5M2FNUZ),
        (26, Type::F8E4M3FNUZ),
        (27, Type::F8E4M3B11FNUZ),
        (28, Type::F8E3M4),
        (29, Type::F4E2M1FN),
        (30, Type::F6E2M3FN),
        (31, Type::F6E3M2FN),
        (32, Type::F8E8M0FNU),
    ];
}
