//! What a dialect's own encoding in bytecode is made of.

use crate::{Attr, Context, Diagnostic, Ident, Result, Type};

/// Reads the bytes of one type or attribute. An error that is passed on gets its offset.
pub trait BytecodeReader {
    /// Where what is read gets interned.
    fn context(&mut self) -> &mut Context;

    /// The version that the file gives for the dialect; empty if it gives none.
    fn dialect_version(&self) -> &[u64];

    /// One byte.
    fn byte(&mut self) -> Result<u8>;

    /// An integer of one to nine bytes.
    fn varint(&mut self) -> Result<u64>;

    /// The length of a list. It fails if fewer bytes are left, so it is safe to allocate by.
    fn count(&mut self) -> Result<usize>;

    /// A length, and that many bytes.
    fn blob(&mut self) -> Result<&[u8]>;

    /// A string of the file's table.
    fn string(&mut self) -> Result<Ident>;

    /// A type of the file's table.
    fn ty(&mut self) -> Result<Type>;

    /// An attribute of the file's table.
    fn attr(&mut self) -> Result<Attr>;

    /// An attribute of the file's table, or none.
    fn optional_attr(&mut self) -> Result<Option<Attr>>;

    /// An integer whose lowest bit is its sign.
    fn signed_varint(&mut self) -> Result<i64> {
        self.varint().map(|bits| (bits >> 1) as i64 ^ -((bits & 1) as i64))
    }

    /// A byte that is 0 or 1.
    fn bool(&mut self) -> Result<bool> {
        match self.byte()? {
            byte @ 2.. => Err(Diagnostic::new(format!("{byte} is neither true nor false"))),
            byte => Ok(byte == 1),
        }
    }

    /// The bits of an `f64`.
    fn f64(&mut self) -> Result<f64> {
        self.signed_varint().map(|bits| f64::from_bits(bits as u64))
    }
}

/// Writes the bytes of one type or attribute. Each method is the reverse of [`BytecodeReader`]'s.
#[expect(missing_docs, reason = "the reader describes them")]
pub trait BytecodeWriter<'c> {
    /// Where what is written is interned.
    fn context(&self) -> &'c Context;
    fn byte(&mut self, value: u8);
    fn varint(&mut self, value: u64);
    fn blob(&mut self, bytes: &[u8]);
    fn string(&mut self, text: Ident);
    fn ty(&mut self, ty: Type);
    fn attr(&mut self, attr: Attr);
    fn optional_attr(&mut self, attr: Option<Attr>);

    fn signed_varint(&mut self, value: i64) {
        self.varint(((value << 1) ^ (value >> 63)) as u64);
    }

    fn bool(&mut self, value: bool) {
        self.byte(value.into());
    }

    fn f64(&mut self, value: f64) {
        self.signed_varint(value.to_bits() as i64);
    }
}
