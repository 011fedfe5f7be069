//! The scalar types of the IR that need no context, and those of C++.

use crate::Sign;

macro_rules! common_types {
    ($($variant:ident $name:literal)*) => {
        plain! {
            /// A type that every context has.
            pub enum CommonType { $(#[doc = concat!("`", $name, "`")] $variant,)* }
        }

        impl CommonType {
            /// All of them, each at the position of its discriminant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// How the IR spells it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

common_types! {
    I1 "i1" I2 "i2" I4 "i4" I8 "i8" I16 "i16" I32 "i32" I64 "i64" I128 "i128"
    SI1 "si1" SI2 "si2" SI4 "si4" SI8 "si8" SI16 "si16" SI32 "si32" SI64 "si64" SI128 "si128"
    UI1 "ui1" UI2 "ui2" UI4 "ui4" UI8 "ui8" UI16 "ui16" UI32 "ui32" UI64 "ui64" UI128 "ui128"
    Index "index" None "none"
    F32 "f32" F64 "f64" F16 "f16" BF16 "bf16" TF32 "tf32" F80 "f80" F128 "f128"
    F8E5M2 "f8E5M2" F8E4M3 "f8E4M3" F8E3M4 "f8E3M4" F8E4M3FN "f8E4M3FN" F8E5M2FNUZ "f8E5M2FNUZ"
    F8E4M3FNUZ "f8E4M3FNUZ" F8E4M3B11FNUZ "f8E4M3B11FNUZ" F8E8M0FNU "f8E8M0FNU"
    F6E2M3FN "f6E2M3FN" F6E3M2FN "f6E3M2FN" F4E2M1FN "f4E2M1FN"
}

impl CommonType {
    /// The one that the IR spells this way, in any case of letters.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
    }

    /// An integer type, if it is among these.
    pub const fn integer(width: u32, sign: Sign) -> Option<Self> {
        let first = match sign {
            Sign::Signless | Sign::CppSigned | Sign::CppUnsigned => Self::I1,
            Sign::Signed => Self::SI1,
            Sign::Unsigned | Sign::Size => Self::UI1,
        };
        if width.is_power_of_two() && width <= 128 {
            Some(Self::ALL[first as usize + width.ilog2() as usize])
        } else {
            None
        }
    }
}

plain! {
    /// An arithmetic type of C++, on a 64-bit target with signed `char`.
    pub enum CppScalar {
        /// `bool`
        Bool,
        /// A signed integer of this width.
        Signed(width: u32),
        /// An unsigned integer of this width.
        Unsigned(width: u32),
        /// `float`
        Float,
        /// `double`
        Double,
    }
}

impl CppScalar {
    /// The type with this name, which has no namespace.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "bool" => Self::Bool,
            "int8_t" | "char" | "signed char" => Self::Signed(8),
            "int16_t" | "short" | "short int" => Self::Signed(16),
            "int32_t" | "int" | "signed" | "signed int" => Self::Signed(32),
            "int64_t" | "long" | "long int" | "long long" | "intptr_t" | "ptrdiff_t" | "ssize_t" => {
                Self::Signed(64)
            }
            "uint8_t" | "unsigned char" => Self::Unsigned(8),
            "uint16_t" | "unsigned short" => Self::Unsigned(16),
            "uint32_t" | "unsigned" | "unsigned int" => Self::Unsigned(32),
            "uint64_t" | "unsigned long" | "unsigned long long" | "uintptr_t" | "size_t" => {
                Self::Unsigned(64)
            }
            "float" => Self::Float,
            "double" => Self::Double,
            _ => return None,
        })
    }

    /// The type that Rust calls by this name.
    pub fn from_rust(name: &str) -> Option<Self> {
        let width = || name.get(1..)?.parse().ok().filter(|width| matches!(width, 8 | 16 | 32 | 64));
        match name {
            "bool" => Some(Self::Bool),
            "f32" => Some(Self::Float),
            "f64" => Some(Self::Double),
            _ if name.starts_with('i') => width().map(Self::Signed),
            _ if name.starts_with('u') => width().map(Self::Unsigned),
            _ => None,
        }
    }

    /// What Rust calls it.
    pub fn rust_name(self) -> String {
        match self {
            Self::Bool => "bool".to_owned(),
            Self::Signed(width) => format!("i{width}"),
            Self::Unsigned(width) => format!("u{width}"),
            Self::Float => "f32".to_owned(),
            Self::Double => "f64".to_owned(),
        }
    }

    /// The width of an integer type, and whether it is signed.
    #[inline]
    pub fn integer(self) -> Option<(u32, bool)> {
        match self {
            Self::Signed(width) => Some((width, true)),
            Self::Unsigned(width) => Some((width, false)),
            Self::Bool | Self::Float | Self::Double => None,
        }
    }
}
