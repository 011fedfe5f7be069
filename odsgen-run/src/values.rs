//! Rust values as the arguments and results of a program's functions.

use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use crate::kind::{Kind, MemRefKind, Number};
use crate::runtime::buffer::Buffer;
use crate::runtime::heap::{Heap, Lifetime};
use sealed::{Bits, Give, Kinds, Reader, Take, Writer};

/// `bool` for `i1`; a signed or an unsigned integer for the integer types that it is the smallest to hold, with
/// `index` counting as `i64`; `f32` and `f64`.
pub trait Scalar: Bits {}

/// What Rust can give to a program: a [`Scalar`], a slice, an [`Array`], a [`Shaped`] slice, or a tuple of those.
///
/// The program works in place on what is borrowed mutably, and on a copy of anything else. A plain slice fits a
/// memref with at most one dynamic size, row by row.
pub trait ToProgram: Give {}
impl<T: Give> ToProgram for T {}

/// What Rust can take from a program: a [`Scalar`], an [`Array`], a [`MemRef`], or a tuple of those.
pub trait FromProgram: Take {}
impl<T: Take> FromProgram for T {}

/// The elements of a memref row by row, with its sizes.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<T> {
    /// The size of each dimension.
    pub sizes: Vec<usize>,
    /// The elements.
    pub data: Vec<T>,
}

/// The sizes of a memref, and a `&[T]` or a `&mut [T]` of its elements row by row.
#[derive(Debug)]
pub struct Shaped<'s, S>(pub &'s [usize], pub S);

/// A memref that a program has passed to a Rust function, which can change it in place.
///
/// Its methods panic if an index is out of bounds, and once that function has returned.
#[derive(Debug)]
pub struct MemRef<T> {
    buffer: Buffer,
    sizes: Vec<usize>,
    loan: Weak<()>,
    element: PhantomData<T>,
}

impl<T: Scalar> MemRef<T> {
    /// The size of each dimension.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Reads an element.
    #[track_caller]
    pub fn get(&self, indices: &[usize]) -> T {
        // SAFETY: `position` checks both conditions.
        T::from_word(self.buffer.element, unsafe { self.buffer.read(self.position(indices)) })
    }

    /// Writes an element.
    #[track_caller]
    pub fn set(&self, indices: &[usize], value: T) {
        // SAFETY: `position` checks both conditions.
        unsafe { self.buffer.write(self.position(indices), value.to_word()) }
    }

    #[track_caller]
    fn position(&self, indices: &[usize]) -> i64 {
        assert!(
            self.loan.strong_count() > 0,
            "a `MemRef` is only valid in the function that it is passed to"
        );
        let position = self.buffer.position(indices);
        position.unwrap_or_else(|| panic!("{indices:?} is out of bounds for the sizes {:?}", self.sizes))
    }
}

/// Compiled code trusts these traits, so no other crate may implement them.
pub(crate) mod sealed {
    use super::*;

    pub type Kinds<'k> = std::slice::Iter<'k, Kind>;

    pub trait Bits: Copy + 'static {
        fn holds(number: Number) -> bool;
        fn to_word(self) -> u64;
        fn from_word(number: Number, word: u64) -> Self;
    }

    pub trait Give {
        /// Whether it stands for the next types, which it passes over.
        fn fits(kinds: &mut Kinds) -> bool;
        fn give(self, writer: &mut Writer) -> Result<(), String>;
    }

    pub trait Take: Sized {
        /// Whether it stands for the next types, which it passes over.
        fn fits(kinds: &mut Kinds) -> bool;
        fn take(reader: &mut Reader) -> Self;
    }

    pub struct Writer<'w> {
        pub(super) kinds: Kinds<'w>,
        pub(super) words: Vec<i64>,
        pub(super) heap: &'w mut Heap,
    }

    pub struct Reader<'r> {
        pub(super) kinds: Kinds<'r>,
        pub(super) words: &'r [i64],
        pub(super) loan: Weak<()>,
    }
}

/// Whether a `fits` function stands for just these types.
pub(crate) fn fits_all(fits: fn(&mut Kinds) -> bool, kinds: &[Kind]) -> bool {
    let mut kinds = kinds.iter();
    fits(&mut kinds) && kinds.next().is_none()
}

/// The words of a value that fits `kinds`.
pub(crate) fn give(value: impl Give, kinds: &[Kind], heap: &mut Heap) -> Result<Vec<i64>, String> {
    let mut writer = Writer { kinds: kinds.iter(), words: Vec::new(), heap };
    value.give(&mut writer).map(|()| writer.words)
}

/// Reads a value that fits `kinds`.
///
/// # Safety
/// The words must be values of those types, whose buffers last as long as `loan`.
pub(crate) unsafe fn take<T: Take>(kinds: &[Kind], words: &[i64], loan: &Rc<()>) -> T {
    T::take(&mut Reader { kinds: kinds.iter(), words, loan: Rc::downgrade(loan) })
}

impl<'w> Writer<'w> {
    fn next_memref(&mut self) -> &'w MemRefKind {
        let Some(Kind::MemRef(kind)) = self.kinds.next() else { unreachable!("the signature was checked") };
        kind
    }

    /// Passes elements as a memref: in place if there is an address, and otherwise a copy.
    fn memref<T: Scalar>(&mut self, sizes: Option<&[usize]>, data: Elements<T>) -> Result<(), String> {
        let (kind, length) = (self.next_memref(), data.len());
        let sizes: Vec<_> = match sizes {
            Some(sizes) => sizes.iter().map(|&size| size as i64).collect(),
            None => sizes_for(kind, length as i64)?,
        };
        let mut buffer = Buffer::dense(kind.element, &sizes)?;
        if buffer.view.bytes as usize != length * size_of::<T>() {
            return Err(format!("{length} element(s) were given for a memref of sizes {sizes:?}"));
        }
        match data {
            Elements::InPlace(data) => buffer.view.base = data.as_mut_ptr().expose_provenance() as i64,
            Elements::Copied(data) => {
                buffer.allocate(self.heap, 1, Lifetime::Manual)?;
                // SAFETY: the buffer is new, and has as many elements as `data`.
                (0..).zip(data).for_each(|(position, it)| unsafe { buffer.write(position, it.to_word()) });
            }
        }
        let words = buffer.words_as(kind);
        self.words.extend(
            words.ok_or_else(|| {
                format!("rows of sizes {sizes:?} do not have the memref's sizes and layout")
            })?,
        );
        Ok(())
    }
}

enum Elements<'e, T> {
    InPlace(&'e mut [T]),
    Copied(&'e [T]),
}

impl<T> Elements<'_, T> {
    fn len(&self) -> usize {
        match self {
            Elements::InPlace(data) => data.len(),
            Elements::Copied(data) => data.len(),
        }
    }
}

fn sizes_for(kind: &MemRefKind, length: i64) -> Result<Vec<i64>, String> {
    if kind.rank.is_none() {
        return Ok(vec![length]);
    }
    if kind.sizes.iter().filter(|size| size.is_none()).count() > 1 {
        return Err("a memref with several dynamic sizes needs `Shaped(sizes, slice)` or an `Array`".into());
    }
    let known = kind.sizes.iter().flatten().fold(1i64, |product, &size| product.saturating_mul(size));
    Ok(kind.sizes.iter().map(|size| size.unwrap_or(length / known.max(1))).collect())
}

fn next_is_number<T: Scalar>(kinds: &mut Kinds) -> bool {
    matches!(kinds.next(), Some(&Kind::Number(number)) if T::holds(number))
}

fn next_is_memref<T: Scalar>(kinds: &mut Kinds) -> bool {
    matches!(kinds.next(), Some(Kind::MemRef(memref)) if T::holds(memref.element))
}

impl<'r> Reader<'r> {
    /// The next value's words, with its type or that of its elements.
    fn next(&mut self) -> (Number, &'r [i64]) {
        let Some(kind @ &(Kind::Number(number) | Kind::MemRef(MemRefKind { element: number, .. }))) =
            self.kinds.next()
        else {
            unreachable!("the signature was checked")
        };
        let words;
        (words, self.words) = self.words.split_at(kind.words());
        (number, words)
    }
}

impl<T: Scalar> Give for T {
    fn fits(kinds: &mut Kinds) -> bool {
        next_is_number::<T>(kinds)
    }

    fn give(self, writer: &mut Writer) -> Result<(), String> {
        let Some(Kind::Number(number)) = writer.kinds.next() else {
            unreachable!("the signature was checked")
        };
        writer.words.push((self.to_word() & number.mask()) as i64);
        Ok(())
    }
}

impl<T: Scalar> Take for T {
    fn fits(kinds: &mut Kinds) -> bool {
        next_is_number::<T>(kinds)
    }

    fn take(reader: &mut Reader) -> T {
        let (number, words) = reader.next();
        T::from_word(number, words[0] as u64 & number.mask())
    }
}

macro_rules! scalars {
    ($($($ty:ty),*: |$number:ident| $holds:expr, |$value:ident| $to:expr, |$word:ident| $from:expr;)*) => {$($(
        impl Scalar for $ty {}

        #[allow(unused_variables, clippy::unnecessary_cast, reason = "the types share their code")]
        impl Bits for $ty {
            fn holds($number: Number) -> bool {
                $holds && $number.bytes() == size_of::<Self>()
            }

            fn to_word(self) -> u64 {
                let $value = self;
                $to
            }

            fn from_word($number: Number, $word: u64) -> Self {
                $from
            }
        }
    )*)*};
}
scalars! {
    bool: |number| number == Number::Int(1), |value| value.into(), |word| word != 0;
    i8, i16, i32, i64, isize: |number| matches!(number, Number::Int(2..)), |value| value as u64, |word| number.signed(word) as Self;
    u8, u16, u32, u64, usize: |number| matches!(number, Number::Int(2..)), |value| value as u64, |word| word as Self;
    f32: |number| number == Number::F32, |value| value.to_bits().into(), |word| f32::from_bits(word as u32);
    f64: |number| number == Number::F64, |value| value.to_bits(), |word| f64::from_bits(word);
}

macro_rules! memrefs {
    ($([$($generics:tt)*] $ty:ty: |$it:ident| $sizes:expr, $how:ident($data:expr);)*) => {$(
        impl<T: Scalar, $($generics)*> Give for $ty {
            fn fits(kinds: &mut Kinds) -> bool {
                next_is_memref::<T>(kinds)
            }

            fn give(self, writer: &mut Writer) -> Result<(), String> {
                let $it = self;
                writer.memref::<T>($sizes, Elements::$how($data))
            }
        }
    )*};
}
memrefs! {
    [] &[T]: |it| None, Copied(it);
    [] &mut [T]: |it| None, InPlace(it);
    [const N: usize] &[T; N]: |it| None, Copied(it);
    [const N: usize] &mut [T; N]: |it| None, InPlace(it);
    [] &Vec<T>: |it| None, Copied(it);
    [] &mut Vec<T>: |it| None, InPlace(it);
    [] Shaped<'_, &[T]>: |it| Some(it.0), Copied(it.1);
    [] Shaped<'_, &mut [T]>: |it| Some(it.0), InPlace(it.1);
    [] Array<T>: |it| Some(&it.sizes), Copied(&it.data);
    [] &Array<T>: |it| Some(&it.sizes), Copied(&it.data);
    [] &mut Array<T>: |it| Some(&it.sizes), InPlace(&mut it.data);
}

impl<T: Scalar> Take for MemRef<T> {
    fn fits(kinds: &mut Kinds) -> bool {
        next_is_memref::<T>(kinds)
    }

    fn take(reader: &mut Reader) -> Self {
        let (element, words) = reader.next();
        let buffer = Buffer::from_words(element, words);
        let sizes = buffer.view.sizes.iter().map(|&size| size as usize).collect();
        MemRef { buffer, sizes, loan: reader.loan.clone(), element: PhantomData }
    }
}

impl<T: Scalar> Take for Array<T> {
    fn fits(kinds: &mut Kinds) -> bool {
        next_is_memref::<T>(kinds)
    }

    fn take(reader: &mut Reader) -> Self {
        let MemRef { buffer, sizes, .. } = MemRef::<T>::take(reader);
        // SAFETY: a reader's buffers exist, and these are the positions of the view's elements.
        let data =
            buffer.positions().map(|at| T::from_word(buffer.element, unsafe { buffer.read(at) })).collect();
        Array { sizes, data }
    }
}

/// A Rust function that gives an error stops the program with it.
impl<T: Give, E: std::fmt::Display> Give for Result<T, E> {
    fn fits(kinds: &mut Kinds) -> bool {
        T::fits(kinds)
    }

    fn give(self, writer: &mut Writer) -> Result<(), String> {
        self.map_err(|error| error.to_string())?.give(writer)
    }
}

macro_rules! tuples {
    ($($name:ident)*) => {
        #[allow(unused_variables, non_snake_case, reason = "the parts are named after their types")]
        impl<$($name: Give),*> Give for ($($name,)*) {
            fn fits(kinds: &mut Kinds) -> bool {
                true $(&& $name::fits(kinds))*
            }

            fn give(self, writer: &mut Writer) -> Result<(), String> {
                let ($($name,)*) = self;
                $($name.give(writer)?;)*
                Ok(())
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "one tuple is empty")]
        impl<$($name: Take),*> Take for ($($name,)*) {
            fn fits(kinds: &mut Kinds) -> bool {
                true $(&& $name::fits(kinds))*
            }

            fn take(reader: &mut Reader) -> Self {
                ($($name::take(reader),)*)
            }
        }
        tuples!(@shorter $($name)*);
    };
    (@shorter) => {};
    (@shorter $first:ident $($rest:ident)*) => { tuples!($($rest)*); };
}
tuples!(A B C D E F G H I J K L);
