//! The integers, runs of bytes and sections that a file is made of.

use crate::bytecode::format::{PADDING, Section};
use crate::{Diagnostic, Result, ensure};

/// An error, which gets its offset from where the reader then stands.
#[cold]
pub fn fault(message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(message.to_string())
}

#[cold]
fn out_of_range(what: &str, index: u64, len: usize) -> Diagnostic {
    fault(format_args!("there is no {what} {index}, as there are only {len}"))
}

#[cold]
fn too_many(count: u64, left: usize) -> Diagnostic {
    fault(format_args!("a length of {count} does not fit the {left} bytes that are left"))
}

/// `index`, if it is one of `len`.
#[inline]
pub fn checked(what: &str, index: u64, len: usize) -> Result<usize> {
    if index < len as u64 { Ok(index as usize) } else { Err(out_of_range(what, index, len)) }
}

/// What is left to read of a part of the file.
#[derive(Clone, Copy, Default)]
pub struct Cursor<'a> {
    pub file: &'a [u8],
    pub offset: usize,
    pub end: usize,
}

impl<'a> Cursor<'a> {
    pub fn left(&self) -> usize {
        self.end - self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.file[self.offset..self.end]
    }

    pub fn expect_end(&self) -> Result<()> {
        ensure!(self.left() == 0, fault(format_args!("{} bytes are left over", self.left())));
        Ok(())
    }

    #[inline(always)]
    pub fn byte(&mut self) -> Result<u8> {
        ensure!(self.offset < self.end, fault("the data ends too soon"));
        self.offset += 1;
        Ok(self.file[self.offset - 1])
    }

    /// The zeros at the bottom of the first byte count the bytes that follow it.
    #[inline(always)]
    pub fn varint(&mut self) -> Result<u64> {
        if let Some(word) =
            self.file.get(self.offset..self.offset.wrapping_add(8)).and_then(<[u8]>::first_chunk)
        {
            let word = u64::from_le_bytes(*word);
            let length = word.trailing_zeros() as usize + 1;
            if length <= 8 && self.offset + length <= self.end {
                self.offset += length;
                return Ok(word << (64 - 8 * length) >> (64 - 7 * length));
            }
        }
        self.varint_by_bytes()
    }

    #[cold]
    fn varint_by_bytes(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high =
            self.take(more.into())?.rest().iter().rfold(0, |value, &byte| value << 8 | u64::from(byte));
        Ok(if more == 8 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    /// A number, and the flag in its lowest bit.
    #[inline(always)]
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.varint().map(|value| (value >> 1, value & 1 == 1))
    }

    /// [`Self::flagged`] if the file's version has the flag, and else the number alone.
    pub fn flagged_if(&mut self, has_flag: bool) -> Result<(u64, bool)> {
        if has_flag { self.flagged() } else { Ok((self.varint()?, false)) }
    }

    /// `count`, if each of that many things has a byte left for it.
    #[inline]
    pub fn fitting(&self, count: u64) -> Result<usize> {
        if count <= self.left() as u64 { Ok(count as usize) } else { Err(too_many(count, self.left())) }
    }

    #[inline(always)]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        self.fitting(count)
    }

    /// The position of one of `len` things.
    #[inline(always)]
    pub fn index(&mut self, what: &str, len: usize) -> Result<usize> {
        checked(what, self.varint()?, len)
    }

    #[inline]
    pub fn take(&mut self, length: u64) -> Result<Cursor<'a>> {
        let start = self.offset;
        self.offset += self.fitting(length)?;
        Ok(Cursor { file: self.file, offset: start, end: self.offset })
    }

    /// A length, and that many bytes.
    #[inline]
    pub fn sized(&mut self) -> Result<Cursor<'a>> {
        let length = self.varint()?;
        self.take(length)
    }

    /// The bytes before the next zero, which is taken too.
    pub fn terminated(&mut self) -> Result<&'a [u8]> {
        let rest = self.rest();
        let length = memchr::memchr(0, rest).ok_or_else(|| fault("this text has no end"))?;
        self.offset += length + 1;
        Ok(&rest[..length])
    }

    /// Skips to the next multiple of `alignment` in the file.
    pub fn align(&mut self, alignment: u64) -> Result<u32> {
        let alignment = u32::try_from(alignment).ok().filter(|it| it.is_power_of_two()).ok_or_else(|| {
            fault(format_args!("an alignment is a power of two of 32 bits, which {alignment} is not"))
        })?;
        while !self.offset.is_multiple_of(alignment as usize) {
            ensure!(self.byte()? == PADDING, fault("the padding before aligned data is damaged"));
        }
        Ok(alignment)
    }

    /// The number and the contents of a section.
    pub fn section(&mut self) -> Result<(usize, Cursor<'a>)> {
        let (first, length) = (self.byte()?, self.varint()?);
        let number = checked("kind of section", (first & !Section::ALIGNED).into(), Section::CONTENTS.len())?;
        if first & Section::ALIGNED != 0 {
            let alignment = self.varint()?;
            self.align(alignment)?;
        }
        let (what, left) = (Section::CONTENTS[number], self.left());
        let cut =
            |_| fault(format_args!("the section of {what} has {length} bytes, but is cut off after {left}"));
        Ok((number, self.take(length).map_err(cut)?))
    }

    /// The contents of a section inside another.
    pub fn nested_section(&mut self, wanted: Section) -> Result<Cursor<'a>> {
        let ((number, contents), what) = (self.section()?, Section::CONTENTS[wanted as usize]);
        ensure!(number == wanted as usize, fault(format_args!("expected a section of {what}")));
        Ok(contents)
    }
}
