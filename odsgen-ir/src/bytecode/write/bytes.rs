//! The integers and the tables that a file is made of.

use easy_ext::ext;

#[ext(Append)]
pub impl Vec<u8> {
    /// The zeros at the bottom of the first byte count the bytes that follow it.
    #[inline(always)]
    fn varint(&mut self, value: u64) {
        if value >> 56 != 0 {
            return nine_bytes(self, value);
        }
        let more = ((value | 1).ilog2() / 7) as usize;
        let end = self.len() + more + 1;
        self.extend_from_slice(&((value << 1 | 1) << more).to_le_bytes());
        self.truncate(end);
    }

    #[inline(always)]
    fn size(&mut self, value: usize) {
        match value {
            ..0x80 => self.push((value as u8) << 1 | 1),
            _ => self.varint(value as u64),
        }
    }

    /// A number with a flag in its lowest bit.
    #[inline]
    fn flagged(&mut self, value: usize, flag: bool) {
        self.size(value << 1 | usize::from(flag));
    }
}

#[cold]
fn nine_bytes(bytes: &mut Vec<u8>, value: u64) {
    bytes.push(0);
    bytes.extend_from_slice(&value.to_le_bytes());
}

/// A list whose items each belong to a dialect. A run of one dialect starts with its number and its length.
#[derive(Default)]
pub struct Grouped {
    /// The finished runs.
    bytes: Vec<u8>,
    run: Vec<u8>,
    dialect: usize,
    run_length: usize,
    pub len: usize,
}

impl Grouped {
    /// Appends an item, which is a number with a flag, and gives its position.
    #[inline]
    pub fn push(&mut self, dialect: usize, value: usize, flag: bool) -> usize {
        if dialect != self.dialect {
            self.finish();
            self.dialect = dialect;
        }
        self.run.flagged(value, flag);
        self.run_length += 1;
        self.len += 1;
        self.len - 1
    }

    /// All runs so far.
    pub fn finish(&mut self) -> &[u8] {
        if self.run_length > 0 {
            self.bytes.size(self.dialect);
            self.bytes.size(std::mem::take(&mut self.run_length));
            self.bytes.append(&mut self.run);
        }
        &self.bytes
    }
}

/// The numbers that a file gives to handles, by the index of the handle.
#[derive(Default)]
pub struct Numbers(Vec<u32>);

impl Numbers {
    /// With room for `len` handles. Memory that is never touched costs nothing.
    pub fn new(len: usize) -> Self {
        Self(vec![0; len])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<usize> {
        (*self.0.get(index)? as usize).checked_sub(1)
    }

    #[inline]
    pub fn set(&mut self, index: usize, number: usize) -> usize {
        if index >= self.0.len() {
            self.0.resize(index + 1024, 0);
        }
        self.0[index] = number as u32 + 1;
        number
    }
}
