//! The bytes behind dense attributes, viewed as slices of numbers without copying.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{CheckedBitPattern, NoUninit};
use smallvec::{SmallVec, smallvec};

use crate::{Context, Type};

#[cfg(target_endian = "big")]
compile_error!("dense attributes are little-endian and are viewed in place");

/// Bytes that are aligned for any [`Element`], and inline up to sixteen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    words: SmallVec<[u64; 2]>,
    len: usize,
}

impl Buffer {
    /// A copy of `bytes`.
    pub fn new(bytes: &[u8]) -> Buffer {
        let mut words: SmallVec<[u64; 2]> = smallvec![0; bytes.len().div_ceil(8)];
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Buffer { words, len: bytes.len() }
    }

    /// The bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    /// The bytes as values of `T`, if they are a whole number of valid ones.
    #[inline]
    pub fn as_slice<T: Element>(&self) -> Option<&[T]> {
        bytemuck::checked::try_cast_slice(self.bytes()).ok()
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

/// A part of some bytes, such as a mapped file, which live as long as any of their parts.
#[derive(Clone)]
pub struct SharedBytes {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl SharedBytes {
    /// All the bytes of `owner`, which are not copied.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> SharedBytes {
        SharedBytes { range: 0..owner.as_ref().len(), owner: Arc::new(owner) }
    }

    /// A part of these. Panics if the range is not within them.
    pub fn slice(&self, range: Range<usize>) -> SharedBytes {
        let start = self.range.start + range.start;
        SharedBytes { owner: self.owner.clone(), range: start..start + self.bytes()[range].len() }
    }

    /// The bytes.
    pub fn bytes(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }

    /// The bytes as values of `T`, if they are aligned for it and a whole number of valid ones.
    pub fn as_slice<T: Element>(&self) -> Option<&[T]> {
        bytemuck::checked::try_cast_slice(self.bytes()).ok()
    }
}

impl From<Buffer> for SharedBytes {
    fn from(buffer: Buffer) -> Self {
        Self::new(buffer)
    }
}

impl PartialEq for SharedBytes {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for SharedBytes {}

impl fmt::Debug for SharedBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedBytes({} bytes)", self.range.len())
    }
}

/// A Rust primitive that dense attributes hold as it is.
pub trait Element: NoUninit + CheckedBitPattern {
    /// The element type that stands for this primitive.
    const TYPE: Type;

    /// Whether elements of type `ty` are kept as this primitive. For integers only the width counts.
    #[inline]
    fn stores(ctx: &Context, ty: Type) -> bool {
        let width = |ty: Type| ty.integer_storage(ctx).map(|(width, _)| width);
        ty == Self::TYPE || width(ty).is_some_and(|bits| Some(bits) == width(Self::TYPE))
    }
}

macro_rules! elements {
    ($($primitive:ty: $ty:ident),*) => {$(
        impl Element for $primitive {
            const TYPE: Type = Type::$ty;
        }
    )*};
}
elements!(bool: I1, i8: I8, i16: I16, i32: I32, i64: I64, u8: UI8, u16: UI16, u32: UI32, u64: UI64, f32: F32, f64: F64);
