//! The floating-point formats, and the layout of their bits.

use crate::Type;

/// Which bit patterns of a format are not numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Specials {
    /// The highest exponent holds the infinities and NaNs.
    Ieee,
    /// No infinity; every bit but the sign set is NaN.
    AllOnesNan,
    /// No infinity; what would be negative zero is NaN.
    NegativeZeroNan,
    /// Every pattern is a finite number.
    None,
}

/// From the top: a sign if there is room for it, the exponent, the fraction.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub width: u32,
    pub exponent: u32,
    pub fraction: u32,
    pub bias: i32,
    pub specials: Specials,
}

macro_rules! float_formats {
    ($($variant:ident $constant:ident $name:literal $width:literal $exponent:literal $fraction:literal
       $bias:literal $specials:ident;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[FloatFormat] = &[$(FloatFormat::$variant),*];

            /// The keyword of the format's type.
            pub const fn name(self) -> &'static str {
                match self { $(FloatFormat::$variant => $name,)* }
            }

            /// The format whose type is spelt `name`.
            pub fn from_name(name: &str) -> Option<FloatFormat> {
                match name {
                    $($name => Some(FloatFormat::$variant),)*
                    _ => None,
                }
            }

            pub(crate) const fn layout(self) -> Layout {
                match self {$(
                    FloatFormat::$variant => Layout {
                        width: $width,
                        exponent: $exponent,
                        fraction: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },
                )*}
            }
        }

        impl Type {
            $(#[doc = concat!("`", $name, "`")] pub const $constant: Type = Type::float(FloatFormat::$variant);)*
        }
    };
}

float_formats! {
    F32           F32           "f32"           32  8  23  127   Ieee;
    F64           F64           "f64"           64  11 52  1023  Ieee;
    F16           F16           "f16"           16  5  10  15    Ieee;
    BF16          BF16          "bf16"          16  8  7   127   Ieee;
    TF32          TF32          "tf32"          19  8  10  127   Ieee;
    F80           F80           "f80"           80  15 64  16383 Ieee;
    F128          F128          "f128"          128 15 112 16383 Ieee;
    F8E5M2        F8E5M2        "f8E5M2"        8   5  2   15    Ieee;
    F8E4M3        F8E4M3        "f8E4M3"        8   4  3   7     Ieee;
    F8E3M4        F8E3M4        "f8E3M4"        8   3  4   3     Ieee;
    F8E4M3FN      F8E4M3FN      "f8E4M3FN"      8   4  3   7     AllOnesNan;
    F8E5M2FNUZ    F8E5M2FNUZ    "f8E5M2FNUZ"    8   5  2   16    NegativeZeroNan;
    F8E4M3FNUZ    F8E4M3FNUZ    "f8E4M3FNUZ"    8   4  3   8     NegativeZeroNan;
    F8E4M3B11FNUZ F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8   4  3   11    NegativeZeroNan;
    F8E8M0FNU     F8E8M0FNU     "f8E8M0FNU"     8   8  0   127   AllOnesNan;
    F6E2M3FN      F6E2M3FN      "f6E2M3FN"      6   2  3   1     None;
    F6E3M2FN      F6E3M2FN      "f6E3M2FN"      6   3  2   3     None;
    F4E2M1FN      F4E2M1FN      "f4E2M1FN"      4   2  1   1     None;
}

impl FloatFormat {
    /// The number of bits in a value.
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the leading one included.
    pub const fn precision(self) -> u32 {
        // f80 alone stores its leading one.
        self.layout().fraction + !matches!(self, FloatFormat::F80) as u32
    }
}
