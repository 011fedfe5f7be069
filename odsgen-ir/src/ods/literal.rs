//! Rust values on their way into attributes, and back out.

use std::fmt;
use std::marker::PhantomData;

use crate::{AffineMap, Attr, Context, Element, Int, IntegerSet, Type};

/// A Rust value that is about to become an attribute. A [`Storage`](super::Storage) says which.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Literal {
    /// No value.
    #[default]
    Absent,
    /// `true` or `false`.
    Bool(bool),
    /// An integer, or the value of an enum.
    Int(i128),
    /// An integer of any size.
    Wide(Box<Int>),
    /// A float.
    Float(f64),
    /// A string, or the name of a symbol.
    Str(Box<str>),
    /// A type.
    Type(Type),
    /// An attribute, which is kept as it is.
    Attr(Attr),
    /// An affine map.
    AffineMap(Box<AffineMap>),
    /// An integer set.
    IntegerSet(Box<IntegerSet>),
    /// The elements of an array.
    List(Vec<Literal>),
}

macro_rules! literals {
    ($($($ty:ty),+ => |$value:ident| $literal:expr;)*) => {$($(
        impl From<$ty> for Literal {
            #[inline]
            fn from($value: $ty) -> Self {
                $literal
            }
        }
    )+)*};
}
literals! {
    bool => |value| Self::Bool(value);
    i8, i16, i32, i64, u8, u16, u32, u64 => |value| Self::Int(value.into());
    usize => |value| (value as u64).into();
    f32 => |value| Self::Float(value.into());
    f64 => |value| Self::Float(value);
    &str, String => |value| Self::Str(value.into());
    Type => |value| Self::Type(value);
    Attr => |value| Self::Attr(value);
    Int => |value| Self::Wide(Box::new(value));
    AffineMap => |value| Self::AffineMap(Box::new(value));
    IntegerSet => |value| Self::IntegerSet(Box::new(value));
    &Int, &AffineMap, &IntegerSet => |value| value.clone().into();
}

impl<T: Into<Literal>> From<Option<T>> for Literal {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl<T: Clone + Into<Literal>> From<&[T]> for Literal {
    fn from(values: &[T]) -> Self {
        Self::List(values.iter().cloned().map(Into::into).collect())
    }
}

impl<T: Into<Literal>> From<Vec<T>> for Literal {
    fn from(values: Vec<T>) -> Self {
        Self::List(values.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Literal>, const N: usize> From<[T; N]> for Literal {
    fn from(values: [T; N]) -> Self {
        Vec::from(values).into()
    }
}

/// A Rust value that can be read from an attribute, and may borrow from its context.
pub trait FromAttr<'c>: Sized {
    /// The value, unless the attribute is of another kind.
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self>;
}

macro_rules! readers {
    ($($($ty:ty),+ => |$ctx:ident, $attr:ident| $value:expr;)*) => {$($(
        impl<'c> FromAttr<'c> for $ty {
            #[inline]
            fn from_attr($ctx: &'c Context, $attr: Attr) -> Option<Self> {
                $value
            }
        }
    )+)*};
}
readers! {
    Attr => |_ctx, attr| Some(attr);
    Type => |ctx, attr| attr.as_type(ctx);
    bool => |ctx, attr| if attr == Attr::UNIT { Some(true) } else { attr.as_bool(ctx) };
    i8, i16, i32, i64 => |ctx, attr| num_traits::cast(attr.as_i64(ctx)?);
    u8, u16, u32, u64, usize => |ctx, attr| num_traits::cast(attr.as_u64(ctx)?);
    f32, f64 => |ctx, attr| attr.as_f64(ctx).map(num_traits::AsPrimitive::as_);
    &'c str => |ctx, attr| attr.as_str(ctx).or_else(|| Some(attr.as_flat_symbol_ref(ctx)?.as_str(ctx)));
    &'c Int => |ctx, attr| attr.as_int(ctx);
    &'c AffineMap => |ctx, attr| attr.as_affine_map(ctx);
    &'c IntegerSet => |ctx, attr| attr.as_integer_set(ctx);
    &'c [Attr] => |ctx, attr| attr.as_array(ctx);
}

impl<'c, T: Element> FromAttr<'c> for &'c [T] {
    #[inline]
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        attr.as_slice_of_width(ctx)
    }
}

/// Dense elements, in row-major order.
impl<'c, T: FromAttr<'c> + Copy + Default, const N: usize> FromAttr<'c> for [T; N] {
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        let elements = attr.as_dense_elements(ctx).filter(|elements| elements.len(ctx) == N)?;
        let mut values = [T::default(); N];
        for (value, element) in values.iter_mut().zip(elements.values(ctx)) {
            *value = T::from_attr(ctx, element)?;
        }
        Some(values)
    }
}

/// An optional property is an array of at most one element.
impl<'c, T: FromAttr<'c>> FromAttr<'c> for Option<T> {
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        match attr.as_array(ctx)? {
            [] => Some(None),
            &[value] => T::from_attr(ctx, value).map(Some),
            _ => None,
        }
    }
}

/// The elements of an array attribute, each read as a `T` when it is asked for.
///
/// Reading one panics if it is of another kind, which the verifier rules out.
pub struct Elements<'c, T> {
    ctx: &'c Context,
    attrs: &'c [Attr],
    element: PhantomData<fn() -> T>,
}

impl<'c, T: FromAttr<'c>> Elements<'c, T> {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.attrs.is_empty()
    }

    /// The element at a position, if there is one.
    pub fn get(&self, index: usize) -> Option<T> {
        self.attrs.get(index).map(|&attr| self.read(attr))
    }

    /// The elements as they are kept.
    pub fn attrs(&self) -> &'c [Attr] {
        self.attrs
    }

    /// A copy of the elements.
    pub fn to_vec(&self) -> Vec<T> {
        self.clone().collect()
    }

    fn read(&self, attr: Attr) -> T {
        T::from_attr(self.ctx, attr)
            .unwrap_or_else(|| panic!("`{}` is of the wrong kind for its array", attr.display(self.ctx)))
    }
}

impl<T> Clone for Elements<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'c, T: FromAttr<'c>> Iterator for Elements<'c, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.attrs.split_off_first().map(|&attr| self.read(attr))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.attrs.len(), Some(self.attrs.len()))
    }
}

impl<'c, T: FromAttr<'c>> DoubleEndedIterator for Elements<'c, T> {
    fn next_back(&mut self) -> Option<T> {
        self.attrs.split_off_last().map(|&attr| self.read(attr))
    }
}

impl<'c, T: FromAttr<'c>> ExactSizeIterator for Elements<'c, T> {}

impl<'c, T: FromAttr<'c> + fmt::Debug> fmt::Debug for Elements<'c, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'c, T> FromAttr<'c> for Elements<'c, T> {
    #[inline]
    fn from_attr(ctx: &'c Context, attr: Attr) -> Option<Self> {
        Some(Self { ctx, attrs: attr.as_array(ctx)?, element: PhantomData })
    }
}
