//! The types that can run, and how their values lie in 64-bit words.
//!
//! A number takes one word, with zeros above its bits, and so does a function. A memref takes a [`View`].

use odsgen_ir::DYNAMIC;
use odsgen_ir::prelude::*;

/// The most dimensions that an unranked memref can hold.
pub const UNRANKED_ROOM: usize = 8;
/// No dimension is longer, so that the sum of a few sizes cannot overflow.
pub const MAX_SIZE: i64 = 1 << 56;

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Of this many bits. `index` has 64.
    Int(u32),
    F32,
    F64,
}

impl Number {
    pub fn of(ctx: &Context, ty: Type) -> Option<Number> {
        match ty {
            Type::INDEX => Some(Number::Int(64)),
            Type::F32 => Some(Number::F32),
            Type::F64 => Some(Number::F64),
            _ => ty.as_integer(ctx).filter(|(width, _)| (1..=64).contains(width)).map(|it| Number::Int(it.0)),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Number::Int(width) => width,
            Number::F32 => 32,
            Number::F64 => 64,
        }
    }

    /// Its size in memory.
    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8).next_power_of_two() as usize
    }

    /// Its bits in a word.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// Reads a word as a signed integer.
    pub fn signed(self, word: u64) -> i64 {
        let spare = 64 - self.bits();
        (word << spare) as i64 >> spare
    }

    /// The word of an integer or a float attribute of this type.
    pub fn word(self, ctx: &Context, value: Attr) -> Option<u64> {
        let int = value.as_int(ctx).and_then(|it| it.to_i128()).map(|it| it as u64);
        Some(int.or(value.as_float(ctx).map(|it| it.bits() as u64))? & self.mask())
    }
}

/// A memref type. What the type leaves open is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct MemRefKind {
    pub element: Number,
    pub rank: Option<usize>,
    pub offset: Option<i64>,
    pub sizes: Vec<Option<i64>>,
    pub strides: Vec<Option<i64>>,
}

/// A type that can run.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Number),
    MemRef(MemRefKind),
    Function,
}

impl Kind {
    /// Fails with what to do about the type.
    pub fn of(ctx: &Context, ty: Type) -> Result<Kind, &'static str> {
        if ty.as_function(ctx).is_some() {
            return Ok(Kind::Function);
        }
        ensure!(!ty.is_tensor(ctx), "convert tensors to memrefs first");
        ensure!(!ty.is_vector(ctx), "convert vectors to scalars first");
        let element = if ty.is_memref(ctx) { ty.element_type_or_self(ctx) } else { ty };
        let element = Number::of(ctx, element).ok_or(
            "convert it first to integers of 1 to 64 bits, `index`, `f32` or `f64`, or to memrefs of those",
        )?;
        if !ty.is_memref(ctx) {
            return Ok(Kind::Number(element));
        }
        let Some(shape) = ty.shape(ctx) else {
            let open = vec![None; UNRANKED_ROOM];
            return Ok(Kind::MemRef(MemRefKind {
                element,
                rank: None,
                offset: None,
                sizes: open.clone(),
                strides: open,
            }));
        };
        ensure!(shape.iter().all(|&size| size <= MAX_SIZE), "no memory has room for its elements");
        let (strides, offset) = ty.strides_and_offset(ctx).ok_or("give the memref a strided layout")?;
        let known = |&value: &i64| (value != DYNAMIC).then_some(value);
        Ok(Kind::MemRef(MemRefKind {
            element,
            rank: Some(shape.len()),
            offset: known(&offset),
            sizes: shape.iter().map(known).collect(),
            strides: strides.iter().map(known).collect(),
        }))
    }

    /// How many words a value takes.
    pub fn words(&self) -> usize {
        match self {
            Kind::Number(_) | Kind::Function => 1,
            Kind::MemRef(memref) => View::<()>::HEADER + 2 * memref.sizes.len(),
        }
    }
}

/// The type of a function.
#[derive(Clone, Debug)]
pub struct Signature {
    pub inputs: Vec<Kind>,
    pub results: Vec<Kind>,
    /// As MLIR writes it.
    pub text: String,
}

impl Signature {
    /// How many words a call needs. The results take the place of the arguments.
    pub fn words(&self) -> usize {
        let total = |kinds: &[Kind]| kinds.iter().map(Kind::words).sum::<usize>();
        total(&self.inputs).max(total(&self.results))
    }
}

/// The parts of a memref: numbers while a program runs, and Cranelift's values while it is compiled.
///
/// With bounds checks on, every element of a view lies in its buffer. Each op that makes a view checks that, so
/// an access need only compare its indices with the sizes.
#[derive(Clone, Debug)]
pub struct View<T> {
    /// The address of the buffer.
    pub base: T,
    /// The size of the buffer.
    pub bytes: T,
    /// In elements, as the strides are.
    pub offset: T,
    pub rank: T,
    /// Those of an unranked memref are padded with ones.
    pub sizes: Vec<T>,
    pub strides: Vec<T>,
}

impl<T: Copy> View<T> {
    const HEADER: usize = 4;

    pub fn from_words(words: &[T]) -> Self {
        let (header, lists) = words.split_at(Self::HEADER);
        let (sizes, strides) = lists.split_at(lists.len() / 2);
        let (sizes, strides) = (sizes.to_vec(), strides.to_vec());
        View { base: header[0], bytes: header[1], offset: header[2], rank: header[3], sizes, strides }
    }

    pub fn words(&self) -> Vec<T> {
        [&[self.base, self.bytes, self.offset, self.rank][..], &self.sizes, &self.strides].concat()
    }
}
