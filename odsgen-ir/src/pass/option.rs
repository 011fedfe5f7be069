//! The values of the options of passes, and their text.

use crate::ods::{Enum, EnumText};
use crate::{Diagnostic, Result};

/// A type that an option of a pass can have, alone or in an `Option` or a `Vec`.
pub trait OptionValue: Sized {
    /// The value that `text` spells.
    fn parse(text: &str) -> Result<Self>;

    /// The text that [`Self::parse`] reads.
    fn text(&self) -> String;

    /// What `--help` shows in the place of a value.
    fn placeholder() -> String {
        "<value>".into()
    }
}

/// The field of an option, as a pass manager sees it.
pub trait OptionField {
    /// Takes the value that `text` spells. A list appends it.
    fn set(&mut self, text: &str) -> Result<()>;

    /// The text of each value that it holds.
    fn texts(&self) -> Vec<String>;

    /// What `--help` shows in the place of a value.
    fn usage(&self) -> String;

    /// Empties it if it is a list, and says whether it is.
    fn clear_list(&mut self) -> bool {
        false
    }
}

fn expected(what: impl std::fmt::Display, text: &str) -> Diagnostic {
    Diagnostic::new(match text {
        "" => format!("expected {what}"),
        _ => format!("expected {what}, not `{text}`"),
    })
}

macro_rules! scalars {
    ($($($ty:ident)*: $placeholder:literal, |$text:ident| $parse:expr;)*) => {$($(
        impl OptionValue for $ty {
            fn parse($text: &str) -> Result<Self> {
                $parse
            }

            fn text(&self) -> String {
                self.to_string()
            }

            fn placeholder() -> String {
                $placeholder.into()
            }
        }
    )*)*};
}

scalars! {
    i8 i16 i32 i64 isize u8 u16 u32 u64 usize: "<int>", |text| integer(text)
        .and_then(|it| Self::try_from(it).ok())
        .ok_or_else(|| expected(format_args!("an integer from {} to {}", Self::MIN, Self::MAX), text));
    f32 f64: "<number>", |text| text.parse().map_err(|_| expected("a number", text));
    String: "<string>", |text| Ok(text.to_owned());
    // An option that is only named is set.
    bool: "<bool>", |text| match text {
        "" | "true" | "True" | "TRUE" | "1" => Ok(true),
        "false" | "False" | "FALSE" | "0" => Ok(false),
        _ => Err(expected("`true` or `false`", text).suggest(text, ["true", "false"])),
    };
}

fn integer(text: &str) -> Option<i128> {
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| i128::from_str_radix(digits, 16)).ok()
}

impl<E: Enum> OptionValue for E {
    fn parse(text: &str) -> Result<Self> {
        let cases = || E::DEF.cases.iter().map(|case| case.0);
        E::DEF.value(text).ok().and_then(E::from_value).ok_or_else(|| {
            let all = cases().collect::<Vec<_>>().join("`, `");
            expected(format_args!("one of `{all}`"), text).suggest(text, cases())
        })
    }

    fn text(&self) -> String {
        E::DEF.text(self.value()).into_owned()
    }

    fn placeholder() -> String {
        E::DEF.cases.iter().map(|case| case.0).collect::<Vec<_>>().join("|")
    }
}

impl<T: OptionValue> OptionField for T {
    fn set(&mut self, text: &str) -> Result<()> {
        T::parse(text).map(|value| *self = value)
    }

    fn texts(&self) -> Vec<String> {
        vec![self.text()]
    }

    fn usage(&self) -> String {
        T::placeholder()
    }
}

impl<T: OptionValue> OptionField for Option<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        T::parse(text).map(|value| *self = Some(value))
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::text).collect()
    }

    fn usage(&self) -> String {
        T::placeholder()
    }
}

impl<T: OptionValue> OptionField for Vec<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        T::parse(text).map(|value| self.push(value))
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::text).collect()
    }

    fn usage(&self) -> String {
        T::placeholder() + ",..."
    }

    fn clear_list(&mut self) -> bool {
        self.clear();
        true
    }
}
