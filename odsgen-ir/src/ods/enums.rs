//! Enums and bit enums: their descriptors, their text, and the macros that declare their Rust types.

use std::borrow::Cow;
use std::fmt;

use easy_ext::ext;

use super::EnumDef;
use crate::{Attr, AttrKind, Context};

/// A generated enum or set of flags.
pub trait Enum: Copy + 'static {
    /// Its cases.
    const DEF: &'static EnumDef;

    /// The case, or combination of flags, that has this value.
    fn from_value(value: u64) -> Option<Self>;

    /// The integer that stands for it.
    fn value(self) -> u64;
}

/// A text that is no case of an enum.
pub struct UnknownCase {
    def: &'static EnumDef,
    text: String,
}

/// The values of an enum in text and in attributes.
#[ext(EnumText)]
pub impl EnumDef {
    /// How a value is written, without quotes. What is no case comes as a number.
    fn text(&self, value: u64) -> Cow<'static, str> {
        if !self.is_bits() || value == 0 {
            let unknown = || if self.is_bits() { "".into() } else { value.to_string().into() };
            return self.position(value).map_or_else(unknown, |at| self.cases[at].0.into());
        }
        let (mut text, mut unwritten) = (Cow::Borrowed(""), value);
        let mut write = |case: Cow<'static, str>| match text.is_empty() {
            true => text = case,
            false => text.to_mut().extend([self.separator, &case]),
        };
        // A group of one bit comes after the case that has that bit.
        let is_group = |&(at, case): &(usize, &(&str, u64))| {
            case.1.count_ones() > 1 || self.position(case.1) != Some(at)
        };
        let groups = self
            .cases
            .iter()
            .enumerate()
            .rev()
            .filter(|it| self.prefers_groups && is_group(it))
            .map(|it| it.1);
        for &(case, bits) in groups.chain(self.cases).filter(|case| case.1 != 0) {
            let available = if self.prefers_groups { unwritten } else { value };
            if available & bits == bits {
                write(case.into());
                unwritten &= !bits;
            }
        }
        if unwritten != 0 {
            write(unwritten.to_string().into());
        }
        text
    }

    /// The value that [`Self::text`] writes this way.
    fn value(&'static self, text: &str) -> Result<u64, UnknownCase> {
        let unknown = |text: &str| UnknownCase { def: self, text: text.to_owned() };
        match self.case(text) {
            Some(value) => Ok(value),
            None if !self.is_bits() => Err(unknown(text)),
            None if text.is_empty() => Ok(0),
            None => text.split(self.separator.trim()).try_fold(0, |value, part| {
                Ok(value | self.case(part.trim()).ok_or_else(|| unknown(part.trim()))?)
            }),
        }
    }

    /// The value in an integer attribute, or in an `EnumAttr`, even of a dialect that is not registered.
    fn read(&'static self, ctx: &Context, attr: Attr) -> Option<u64> {
        match attr.kind(ctx) {
            AttrKind::Dialect(instance) => (*instance.params.first()?)?.as_u64(ctx),
            AttrKind::Opaque { text, .. } => {
                let written = text.body.as_str(ctx).strip_prefix(text.mnemonic(ctx))?;
                let case = written.rsplit_once('=').map_or(written, |(_, case)| case);
                self.value(case.trim_matches(|c: char| c.is_whitespace() || "<>()[]{}\"".contains(c))).ok()
            }
            _ => attr.as_u64(ctx),
        }
    }
}

impl fmt::Display for UnknownCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 12;
        let name = self.def.name();
        write!(f, "`{}` is not a case of `{name}`, which has ", self.text.escape_debug())?;
        for (index, (case, _)) in self.def.cases.iter().take(SHOWN).enumerate() {
            write!(f, "{}`{case}`", if index == 0 { "" } else { ", " })?;
        }
        match self.def.cases.len() {
            0 => f.write_str("none"),
            1..=SHOWN => Ok(()),
            count => write!(f, " and {} more", count - SHOWN),
        }
    }
}

impl fmt::Debug for UnknownCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for UnknownCase {}

/// Implements the conversions that enums and sets of flags both have, given [`Enum`].
#[doc(hidden)]
#[macro_export]
macro_rules! __enum_conversions {
    ($name:ident) => {
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                f.pad(&$crate::__private::EnumText::text(
                    <Self as $crate::__private::Enum>::DEF,
                    $crate::__private::Enum::value(*self),
                ))
            }
        }
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, f)
            }
        }
        impl ::core::str::FromStr for $name {
            type Err = $crate::__private::UnknownCase;
            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::__private::UnknownCase> {
                $crate::__private::enum_from_text(text)
            }
        }
        impl ::core::convert::From<$name> for $crate::__private::Literal {
            #[inline]
            fn from(case: $name) -> Self {
                Self::Int($crate::__private::Enum::value(case) as i128)
            }
        }
        impl $crate::__private::FromAttr<'_> for $name {
            #[inline]
            fn from_attr(ctx: &$crate::Context, attr: $crate::Attr) -> ::core::option::Option<Self> {
                $crate::__private::Enum::from_value($crate::__private::EnumText::read(
                    <Self as $crate::__private::Enum>::DEF,
                    ctx,
                    attr,
                )?)
            }
        }
    };
}

#[doc(hidden)]
pub fn enum_from_text<T: Enum>(text: &str) -> Result<T, UnknownCase> {
    Ok(T::from_value(T::DEF.value(text)?).expect("each case has a variant"))
}

/// Declares an enum from its variants, and then from the cases that share a variant's value.
#[doc(hidden)]
#[macro_export]
macro_rules! __int_enum {
    (
        $(#[$doc:meta])* $name:ident: $repr:ident = $cpp_name:literal, $width:literal;
        [$($variant:ident $value:literal $text:literal),* $(,)?]
        $([$($synonym:ident $same:literal $other_text:literal $of:ident),* $(,)?])?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum $name { $($variant),* }

        #[allow(missing_docs)]
        impl $name {
            $($(pub const $synonym: Self = Self::$of;)*)?

            /// Every variant, in declared order.
            pub const VARIANTS: &[Self] = &[$(Self::$variant),*];

            /// How IR spells it.
            #[inline]
            pub fn as_str(self) -> &'static str {
                <Self as $crate::__private::Enum>::DEF.cases[self as usize].0
            }

            /// The integer that stands for it.
            #[inline]
            pub fn value(self) -> $repr {
                $crate::__private::Enum::value(self) as $repr
            }

            /// The variant with this value.
            #[inline]
            pub fn from_value(value: $repr) -> ::core::option::Option<Self> {
                $crate::__private::Enum::from_value(value as u64)
            }
        }

        impl $crate::__private::Enum for $name {
            const DEF: &'static $crate::__private::EnumDef = &$crate::__private::EnumDef {
                cpp_name: $cpp_name,
                width: $width,
                cases: &[$(($text, $value),)* $($(($other_text, $same),)*)?],
                separator: "",
                prefers_groups: false,
            };
            #[inline]
            fn from_value(value: u64) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self::VARIANTS[<Self as $crate::__private::Enum>::DEF.position(value)?])
            }
            #[inline]
            fn value(self) -> u64 {
                <Self as $crate::__private::Enum>::DEF.cases[self as usize].1
            }
        }
        $crate::__enum_conversions!($name);
    };
}
pub use __int_enum as int_enum;

/// Declares a set of flags.
#[doc(hidden)]
#[macro_export]
macro_rules! __bit_enum {
    (
        $(#[$doc:meta])* $name:ident: $repr:ident = $cpp_name:literal, $width:literal, $separator:literal, $prefers_groups:literal;
        [$($case:ident $value:literal $text:literal),* $(,)?]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
        pub struct $name { bits: $repr }

        #[allow(missing_docs)]
        impl $name {
            $(pub const $case: Self = Self { bits: $value };)*

            /// No flag.
            #[inline]
            pub const fn empty() -> Self {
                Self { bits: 0 }
            }

            /// Every flag.
            #[inline]
            pub const fn all() -> Self {
                Self { bits: 0 $(| $value)* }
            }

            /// The integer that stands for these flags.
            #[inline]
            pub const fn bits(self) -> $repr {
                self.bits
            }

            /// The flags of an integer, unless it has others too.
            #[inline]
            pub fn from_bits(bits: $repr) -> ::core::option::Option<Self> {
                (bits & !Self::all().bits == 0).then_some(Self { bits })
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.bits == 0
            }

            /// Whether all flags of `other` are set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.bits & other.bits == other.bits
            }

            /// Whether any flag of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.bits & other.bits != 0
            }
        }

        impl $crate::__private::Enum for $name {
            const DEF: &'static $crate::__private::EnumDef = &$crate::__private::EnumDef {
                cpp_name: $cpp_name,
                width: $width,
                cases: &[$(($text, $value)),*],
                separator: $separator,
                prefers_groups: $prefers_groups,
            };
            #[inline]
            fn from_value(value: u64) -> ::core::option::Option<Self> {
                Self::from_bits(::core::convert::TryFrom::try_from(value).ok()?)
            }
            #[inline]
            fn value(self) -> u64 {
                self.bits as u64
            }
        }

        impl ::core::ops::Not for $name {
            type Output = Self;
            #[inline]
            fn not(self) -> Self {
                self ^ Self::all()
            }
        }
        impl ::core::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.bits |= other.bits;
            }
        }
        impl ::core::ops::BitAndAssign for $name {
            #[inline]
            fn bitand_assign(&mut self, other: Self) {
                self.bits &= other.bits;
            }
        }
        $crate::__bit_enum!(@ $name: BitOr bitor |, BitAnd bitand &, BitXor bitxor ^);
        $crate::__enum_conversions!($name);
    };
    (@ $name:ident: $($operator:ident $method:ident $sign:tt),*) => {$(
        impl ::core::ops::$operator for $name {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { bits: self.bits $sign other.bits }
            }
        }
    )*};
}
pub use __bit_enum as bit_enum;
