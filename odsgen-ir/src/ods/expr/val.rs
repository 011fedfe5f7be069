//! The values of expressions.

use super::List;
use crate::ods::{Literal, Storage, Store};
use crate::{Attr, AttrKind, Block, Context, Int, Op, Region, Type, Value};

/// A value of any kind, as expressions and [`Function`](crate::hooks::Function) hooks pass them.
///
/// Parameters and properties are attributes, so the `as_` methods also look inside an attribute.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant is named after what it holds")]
pub enum Val<'c> {
    /// Cannot be told. A predicate that depends on it rejects nothing.
    Unknown,
    /// An absent operand or attribute, or a null handle of C++.
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'c str),
    Type(Type),
    Attr(Attr),
    Value(Value),
    Op(Op),
    Region(Region),
    Block(Block),
    List(List<'c>),
}

impl<'c> Val<'c> {
    /// The type that it is or holds.
    #[inline]
    pub fn as_type(&self, ctx: &Context) -> Option<Type> {
        match *self {
            Self::Type(ty) => Some(ty),
            Self::Attr(attr) => attr.as_type(ctx),
            _ => None,
        }
    }

    /// The attribute that it is.
    pub fn as_attr(&self) -> Option<Attr> {
        if let Self::Attr(attr) = *self { Some(attr) } else { None }
    }

    /// The integer, enum or truth value that it is or holds.
    #[inline]
    pub fn as_int(&self, ctx: &'c Context) -> Option<i64> {
        match self.plain(ctx) {
            Self::Int(value) => Some(value),
            Self::Bool(value) => Some(value.into()),
            _ => None,
        }
    }

    /// The number that it is or holds.
    pub fn as_float(&self, ctx: &'c Context) -> Option<f64> {
        if let Self::Float(value) = self.plain(ctx) {
            Some(value)
        } else {
            self.as_int(ctx).map(|it| it as f64)
        }
    }

    /// The string that it is or holds.
    pub fn as_str(&self, ctx: &'c Context) -> Option<&'c str> {
        if let Self::Str(text) = self.plain(ctx) { Some(text) } else { None }
    }

    /// The elements of a list or an attribute, the blocks of a region, or the ops of a block.
    pub fn as_list(&self, ctx: &'c Context) -> Option<List<'c>> {
        List::of(ctx, self)
    }

    /// The number, string or type in an attribute; anything else as it is.
    #[inline]
    pub(super) fn plain(&self, ctx: &'c Context) -> Self {
        let Self::Attr(attr) = *self else { return self.clone() };
        if let Some(case) = enum_case(ctx, attr) {
            return Self::Int(case.as_u64(ctx).unwrap_or_default().cast_signed());
        }
        match attr.kind(ctx) {
            AttrKind::Integer { ty: Type::I1, .. } => Self::Bool(attr == Attr::TRUE),
            AttrKind::Integer { value, .. } => Self::Int(narrow(value)),
            AttrKind::Float(value) => Self::Float(value.to_f64()),
            AttrKind::String { value, .. } => Self::Str(value.as_str(ctx)),
            AttrKind::SymbolRef { root, nested } if nested.is_empty() => Self::Str(root.as_str(ctx)),
            AttrKind::Type(ty) => Self::Type(*ty),
            _ => Self::Attr(attr),
        }
    }

    /// What C++ makes of it in a condition.
    #[inline]
    pub(crate) fn is_true(&self) -> bool {
        match *self {
            Self::Null => false,
            Self::Bool(value) => value,
            Self::Int(value) => value != 0,
            Self::Float(value) => value != 0.0,
            _ => true,
        }
    }

    /// `==`, by which a plain value equals an attribute that holds it.
    pub(crate) fn equals(&self, other: &Self, ctx: &'c Context) -> bool {
        match (self, other) {
            (Self::Type(a), Self::Type(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Attr(a), Self::Attr(b)) => a == b,
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Op(a), Self::Op(b)) => a == b,
            (Self::Region(a), Self::Region(b)) => a == b,
            (Self::Block(a), Self::Block(b)) => a == b,
            (Self::Null, only) | (only, Self::Null) => matches!(only, Self::Null),
            // A range of one type converts to that type.
            (Self::List(list), single @ Self::Type(_)) | (single @ Self::Type(_), Self::List(list)) => {
                list.len() == 1 && list.iter(ctx).all(|only| only.equals(single, ctx))
            }
            (Self::List(list), rest) | (rest, Self::List(list)) => rest.as_list(ctx).is_some_and(|rest| {
                let count = list.sample().len().max(rest.sample().len());
                let mut pairs = list.iter(ctx).zip(rest.iter(ctx)).take(count);
                list.len() == rest.len() && pairs.all(|(a, b)| a.equals(&b, ctx))
            }),
            _ => match (self.plain(ctx), other.plain(ctx)) {
                (Self::Type(a), Self::Type(b)) => a == b,
                (Self::Str(a), Self::Str(b)) => a == b,
                (a, b) => a.compare(&b, ctx) == Some(std::cmp::Ordering::Equal),
            },
        }
    }

    /// The order of two numbers or strings.
    pub(super) fn compare(&self, other: &Self, ctx: &'c Context) -> Option<std::cmp::Ordering> {
        match self.as_int(ctx).zip(other.as_int(ctx)) {
            Some((a, b)) => Some(a.cmp(&b)),
            None if self.as_float(ctx).is_none() => Some(self.bytes(ctx)?.cmp(&other.bytes(ctx)?)),
            None => self.as_float(ctx)?.partial_cmp(&other.as_float(ctx)?),
        }
    }

    /// A piece of a string that splits a character is a list.
    fn bytes(&self, ctx: &'c Context) -> Option<Vec<u8>> {
        self.as_list(ctx)?.iter(ctx).map(|byte| byte.as_int(ctx).map(|it| it as u8)).collect()
    }

    pub(crate) fn to_literal(&self, ctx: &'c Context) -> Option<Literal> {
        Some(match self {
            Self::Null => Literal::Absent,
            &Self::Bool(value) => value.into(),
            &Self::Int(value) => value.into(),
            &Self::Float(value) => value.into(),
            &Self::Str(text) => text.into(),
            &Self::Type(ty) => ty.into(),
            &Self::Attr(attr) => attr.into(),
            Self::List(list) => {
                Literal::List(list.iter(ctx).map(|it| it.to_literal(ctx)).collect::<Option<_>>()?)
            }
            Self::Unknown | Self::Value(_) | Self::Op(_) | Self::Region(_) | Self::Block(_) => return None,
        })
    }

    pub(crate) fn from_literal(ctx: &'c Context, literal: Literal) -> Self {
        match literal {
            Literal::Absent => Self::Null,
            Literal::Bool(value) => Self::Bool(value),
            Literal::Int(value) => Self::Int(narrow(&value.into())),
            Literal::Float(value) => Self::Float(value),
            Literal::Str(text) => Self::Attr(Attr::string(ctx, &text)),
            Literal::Type(ty) => Self::Type(ty),
            Literal::Attr(attr) => Self::Attr(attr),
            Literal::List(items) => items.into_iter().map(|item| Self::from_literal(ctx, item)).collect(),
            Literal::Wide(value) => match value.to_i64() {
                Some(small) => Self::Int(small),
                None => Storage::WideInt.store(ctx, Literal::Wide(value)).into(),
            },
            Literal::AffineMap(map) => Self::Attr(Attr::affine_map(ctx, *map)),
            Literal::IntegerSet(set) => Self::Attr(Attr::integer_set(ctx, *set)),
        }
    }

    /// Calls a typed function with the one value in `arguments`. A value of another kind gives null.
    #[doc(hidden)]
    pub fn apply<A: FromVal<'c>, R: Into<Self>>(
        ctx: &'c Context,
        arguments: &[Self],
        function: impl FnOnce(&'c Context, A) -> R,
    ) -> Self {
        arguments.first().and_then(|only| A::from_val(ctx, only)).map(|only| function(ctx, only)).into()
    }
}

/// The integer attribute in an attribute of a dialect that holds nothing else, as those of enums do.
pub(super) fn enum_case(ctx: &Context, attr: Attr) -> Option<Attr> {
    let [Some(only)] = *attr.as_instance(ctx)?.params else { return None };
    only.as_int(ctx).map(|_| only)
}

/// The 64 bits of an integer that has no more, and else the nearest `i64`.
fn narrow(value: &Int) -> i64 {
    let unsigned = || Some(u64::try_from(value.to_i128()?).ok()?.cast_signed());
    value.to_i64().or_else(unsigned).unwrap_or(if value.is_negative() { i64::MIN } else { i64::MAX })
}

/// What a Rust predicate may take.
#[doc(hidden)]
pub trait FromVal<'c>: Sized {
    fn from_val(ctx: &'c Context, value: &Val<'c>) -> Option<Self>;
}

impl<'c> FromVal<'c> for Val<'c> {
    fn from_val(_: &Context, value: &Self) -> Option<Self> {
        Some(value.clone())
    }
}

impl<'c> FromVal<'c> for Type {
    fn from_val(ctx: &Context, value: &Val) -> Option<Self> {
        value.as_type(ctx)
    }
}

macro_rules! conversions {
    (from: $($variant:ident($ty:ty)),*; both: $($handle:ident),*) => {
        $(impl<'c> From<$ty> for Val<'c> {
            #[inline]
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        })*
        $(impl From<$handle> for Val<'_> {
            #[inline]
            fn from(value: $handle) -> Self {
                Self::$handle(value)
            }
        }
        impl<'c> FromVal<'c> for $handle {
            fn from_val(_: &Context, value: &Val) -> Option<Self> {
                if let Val::$handle(handle) = *value { Some(handle) } else { None }
            }
        })*
    };
}

conversions! {
    from: Bool(bool), Int(i32), Int(u32), Int(i64), Float(f64), Str(&'c str), Type(Type), List(List<'c>);
    both: Attr, Value, Op, Region, Block
}

impl From<usize> for Val<'_> {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl<'c, T: Into<Val<'c>>> From<Option<T>> for Val<'c> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<'c, T: Into<Val<'c>>> From<Vec<T>> for Val<'c> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<'c, T: Into<Val<'c>>> FromIterator<T> for Val<'c> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(List::Owned(items.into_iter().map(Into::into).collect()))
    }
}

impl Literal {
    /// The value of a Rust closure in a definition.
    #[doc(hidden)]
    pub fn made_by<'c, R: Into<Self>>(ctx: &'c Context, make: impl FnOnce(&'c Context) -> R) -> Self {
        make(ctx).into()
    }
}
