//! Numbers, strings and symbol names.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::Parser;
use crate::text::lexer::{TokenKind, unescape};
use crate::{Float, FloatFormat, Ident, Int, Result, Signedness, Type};

/// Reading and printing decimal digits takes quadratic time, so their number is limited.
const MAX_DIGITS: usize = 20_000;

/// A number whose type is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub offset: usize,
    negative: bool,
    pub is_float: bool,
    digits: &'a str,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn parse_number(&mut self) -> Result<Number<'a>> {
        let offset = self.offset();
        let negative = self.eat("-");
        match self.token.kind {
            TokenKind::Integer => Ok(Number { offset, negative, is_float: false, digits: self.bump() }),
            TokenKind::Float => Ok(Number { offset, negative, is_float: true, digits: self.bump() }),
            _ => Err(self.expected("a number")),
        }
    }

    fn integer_value(&self, number: Number) -> Result<Int> {
        if number.is_float {
            return Err(self.error_at(number.offset, "expected an integer, found a float"));
        }
        let (digits, radix) =
            number.digits.strip_prefix("0x").map_or((number.digits, 10), |digits| (digits, 16));
        let magnitude = match i64::from_str_radix(digits, radix) {
            Ok(small) => Int::from(small),
            Err(_) => (digits.len() <= MAX_DIGITS)
                .then(|| BigInt::parse_bytes(digits.as_bytes(), radix))
                .flatten()
                .ok_or_else(|| {
                    self.error_at(number.offset, format!("an integer has at most {MAX_DIGITS} digits"))
                })?
                .into(),
        };
        Ok(if number.negative { -magnitude } else { magnitude })
    }

    /// The value of `number`, which must fit the integer or index type `ty`.
    pub(super) fn typed_integer(&self, number: Number, ty: Type) -> Result<Int> {
        let fail = |problem: &str| {
            Err(self.error_at(number.offset, format!("{problem} `{}`", ty.display(self.ctx))))
        };
        let Some((width, signedness)) = ty.integer_storage(self.ctx).filter(|_| !number.is_float) else {
            return fail(if number.is_float {
                "a float cannot have the type"
            } else {
                "an integer cannot have the type"
            });
        };
        let value = self.integer_value(number)?;
        let signed = signedness == Signedness::Signed || ty == Type::INDEX;
        let fits = if number.negative {
            signedness != Signedness::Unsigned && value.wrapped(width, true) == value
        } else {
            value.wrapped(width, signed) == value
        };
        if fits { Ok(value) } else { fail("this integer is out of the range of") }
    }

    /// The value of `number`, which is a decimal with a point, or the bits in hexadecimal.
    pub(super) fn typed_float(&self, number: Number, format: FloatFormat) -> Result<Float> {
        let fail = |message: String| Err(self.error_at(number.offset, message));
        if number.is_float {
            if number.negative && format == FloatFormat::F8E8M0FNU {
                return fail(format!("`{}` has no negative values", format.name()));
            }
            let text: Cow<str> =
                if number.negative { ["-", number.digits].concat().into() } else { number.digits.into() };
            return Float::from_decimal(format, &text).map_or_else(|| fail("this is not a float".into()), Ok);
        }
        match number.digits.strip_prefix("0x").map(|digits| u128::from_str_radix(digits, 16)) {
            None => fail(format!("a float needs a decimal point: write `{}.0`", number.digits)),
            Some(_) if number.negative => fail("the bits of a float cannot have a minus sign".into()),
            Some(Ok(bits)) if 128 - bits.leading_zeros() <= format.width() => {
                Ok(Float::from_bits(format, bits))
            }
            Some(_) => fail(format!("these are more bits than `{}` has", format.name())),
        }
    }

    /// Reads an integer of any size. `true` and `false` are 1 and 0.
    pub fn parse_wide_int(&mut self) -> Result<Int> {
        if self.at("true") || self.at("false") {
            return Ok(u8::from(self.bump() == "true").into());
        }
        if !self.at_number() {
            return Err(self.expected("an integer"));
        }
        let number = self.parse_number()?;
        self.integer_value(number)
    }

    /// Reads an integer that fits `T`.
    pub fn parse_int<T: TryFrom<i128>>(&mut self) -> Result<T> {
        let offset = self.offset();
        let value = self.parse_wide_int()?.to_i128().and_then(|value| value.try_into().ok());
        value.ok_or_else(|| self.error_at(offset, "this integer is out of range"))
    }

    /// Reads a float in `format`.
    pub fn parse_float(&mut self, format: FloatFormat) -> Result<Float> {
        let number = self.parse_number()?;
        self.typed_float(number, format)
    }

    /// Reads a string, which must be UTF-8 once its escapes are replaced.
    pub fn parse_string(&mut self) -> Result<Cow<'a, str>> {
        let offset = self.offset();
        let inside = self.parse_raw_string()?;
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        String::from_utf8(unescape(inside.as_bytes()))
            .map(Cow::Owned)
            .map_err(|_| self.error_at(offset, "this string must be valid UTF-8"))
    }

    pub(super) fn parse_raw_string(&mut self) -> Result<&'a str> {
        if !self.at_string() {
            return Err(self.expected("a string"));
        }
        let quoted = self.bump();
        Ok(&quoted[1..quoted.len() - 1])
    }

    /// Reads a string of any bytes, and interns it.
    pub(crate) fn parse_string_ident(&mut self) -> Result<Ident> {
        if self.at_string() { Ok(self.take_name(0)) } else { Err(self.expected("a string")) }
    }

    /// Reads a name that is quoted unless it is a keyword.
    pub fn parse_keyword_or_string(&mut self) -> Result<Ident> {
        match self.token.kind {
            TokenKind::Keyword | TokenKind::String => Ok(self.take_name(0)),
            _ => Err(self.expected("a name")),
        }
    }

    /// Reads `@name` or `@"name"`.
    pub fn parse_symbol_name(&mut self) -> Result<Ident> {
        if self.at_symbol() {
            Ok(self.take_name(1))
        } else {
            Err(self.expected("a symbol name such as `@name`"))
        }
    }

    fn take_name(&mut self, sigil_length: usize) -> Ident {
        match &self.bump().as_bytes()[sigil_length..] {
            [b'"', inside @ .., b'"'] if inside.contains(&b'\\') => {
                Ident::from_bytes(self.ctx, &unescape(inside))
            }
            [b'"', name @ .., b'"'] | name => Ident::from_bytes(self.ctx, name),
        }
    }

    /// Reads `"0x…"` as the bytes that its digits spell.
    pub(super) fn parse_hex_string(&mut self) -> Result<Vec<u8>> {
        let offset = self.offset();
        let bytes =
            Some(self.parse_raw_string()?).filter(|text| text.starts_with("0x")).map(const_hex::decode);
        bytes.and_then(|bytes| bytes.ok()).ok_or_else(|| {
            self.error_at(offset, "expected `0x` and then pairs of hexadecimal digits in this string")
        })
    }
}
