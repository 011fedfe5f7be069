//! What the names of a declarative rule stand for.

use smallvec::{SmallVec, smallvec};

use crate::ods::{FromAttr, Literal, Val};
use crate::{Attr, Context, Loc, Op, Type, Value};

/// What a rule has matched or made. Native code takes these, and gives anything that converts to one.
#[derive(Clone, PartialEq, Debug)]
pub enum Bound {
    /// A value.
    Value(Value),
    /// An op.
    Op(Op),
    /// A variadic group, or several results.
    List(Vec<Bound>),
    /// An attribute, a type, a Rust value for an attribute, or nothing.
    Data(Literal),
}

impl Bound {
    /// What is absent.
    pub const NONE: Bound = Bound::Data(Literal::Absent);

    /// This as a [`Value`], [`Op`], [`Attr`], [`Type`], `i64` or `bool`, or as an `Option` or a `Vec` of those.
    pub fn get<T: FromBound>(&self, ctx: &Context) -> Option<T> {
        T::from_bound(ctx, self)
    }

    pub(super) fn is_none(&self) -> bool {
        matches!(self, Bound::Data(Literal::Absent))
    }

    /// The values that it is or holds. An op stands for its results.
    pub(super) fn values(&self, ctx: &Context) -> Option<SmallVec<[Value; 4]>> {
        match self {
            Self::Value(value) => Some(smallvec![*value]),
            Self::Op(op) => Some(SmallVec::from_slice(op.results(ctx))),
            Self::List(items) => items.iter().try_fold(SmallVec::new(), |mut all, item| {
                all.extend(item.values(ctx)?);
                Some(all)
            }),
            Self::Data(_) => self.is_none().then(SmallVec::new),
        }
    }

    /// The types that it is or holds. A value or an attribute stands for its type.
    pub(super) fn types(&self, ctx: &Context) -> Option<Vec<Type>> {
        match self {
            Self::List(items) => {
                Some(items.iter().map(|it| it.types(ctx)).collect::<Option<Vec<_>>>()?.concat())
            }
            Self::Data(Literal::List(items)) => {
                items.iter().map(|it| Self::Data(it.clone()).get(ctx)).collect()
            }
            Self::Data(Literal::Attr(attr)) => Some(vec![attr.as_type(ctx).or(attr.ty(ctx))?]),
            Self::Data(Literal::Type(ty)) => Some(vec![*ty]),
            _ => Some(self.values(ctx)?.iter().map(|value| value.ty(ctx)).collect()),
        }
    }

    pub(super) fn loc(&self, ctx: &Context) -> Option<Loc> {
        match self {
            Self::Op(op) => Some(op.loc(ctx)),
            _ => Some(self.values(ctx)?.first()?.loc(ctx)),
        }
    }

    pub(super) fn to_val<'c>(&self, ctx: &'c Context) -> Val<'c> {
        match self {
            Self::Value(value) => Val::Value(*value),
            Self::Op(op) => Val::Op(*op),
            Self::List(items) => items.iter().map(|item| item.to_val(ctx)).collect(),
            Self::Data(data) => Val::from_literal(ctx, data.clone()),
        }
    }

    pub(super) fn from_val<'c>(ctx: &'c Context, val: &Val<'c>) -> Option<Bound> {
        match val {
            Val::Value(value) => Some(Self::Value(*value)),
            Val::Op(op) => Some(Self::Op(*op)),
            _ => val.to_literal(ctx).map(Self::Data).or_else(|| {
                let Val::List(items) = val else { return None };
                items.iter(ctx).map(|item| Self::from_val(ctx, &item)).collect::<Option<_>>().map(Self::List)
            }),
        }
    }
}

impl<T: Into<Literal>> From<T> for Bound {
    fn from(data: T) -> Self {
        Self::Data(data.into())
    }
}

impl From<&[Value]> for Bound {
    fn from(values: &[Value]) -> Self {
        Self::List(values.iter().copied().map(Self::Value).collect())
    }
}

impl From<Vec<Value>> for Bound {
    fn from(values: Vec<Value>) -> Self {
        values[..].into()
    }
}

impl From<Option<Vec<Value>>> for Bound {
    fn from(values: Option<Vec<Value>>) -> Self {
        values.map_or(Self::NONE, Self::from)
    }
}

macro_rules! handles {
    ($($handle:ident),*) => {$(
        impl From<$handle> for Bound {
            fn from(handle: $handle) -> Self {
                Self::$handle(handle)
            }
        }
        impl From<Option<$handle>> for Bound {
            fn from(handle: Option<$handle>) -> Self {
                handle.map_or(Self::NONE, Self::$handle)
            }
        }
    )*};
}
handles!(Value, Op);

/// What native code in a rule may take.
pub trait FromBound: Sized {
    /// The value, unless `bound` is of another kind.
    fn from_bound(ctx: &Context, bound: &Bound) -> Option<Self>;
}

macro_rules! readers {
    ($($ty:ty => |$ctx:ident| { $($pattern:pat => $value:expr,)* })*) => {$(
        impl FromBound for $ty {
            #[inline]
            fn from_bound($ctx: &Context, bound: &Bound) -> Option<Self> {
                match *bound {
                    $($pattern => $value,)*
                    _ => None,
                }
            }
        }
    )*};
}
readers! {
    Value => |ctx| {
        Bound::Value(value) => Some(value),
        Bound::Op(op) => <[Value; 1]>::try_from(op.results(ctx)).ok().map(|[only]| only),
    }
    Op => |ctx| {
        Bound::Op(op) => Some(op),
        Bound::Value(value) => value.defining_op(ctx),
    }
    Attr => |_ctx| {
        Bound::Data(Literal::Attr(attr)) => Some(attr),
    }
    Type => |ctx| {
        Bound::Data(Literal::Type(ty)) => Some(ty),
        Bound::Data(Literal::Attr(attr)) => attr.as_type(ctx),
    }
    i64 => |ctx| {
        Bound::Data(Literal::Int(value)) => value.try_into().ok(),
        Bound::Data(Literal::Attr(attr)) => attr.as_i64(ctx),
    }
    bool => |ctx| {
        Bound::Data(Literal::Bool(value)) => Some(value),
        Bound::Data(Literal::Attr(attr)) => bool::from_attr(ctx, attr),
        Bound::Data(Literal::Absent) => Some(false),
    }
}

impl<T: FromBound> FromBound for Option<T> {
    fn from_bound(ctx: &Context, bound: &Bound) -> Option<Self> {
        if bound.is_none() { Some(None) } else { bound.get(ctx).map(Some) }
    }
}

impl<T: FromBound> FromBound for Vec<T> {
    fn from_bound(ctx: &Context, bound: &Bound) -> Option<Self> {
        match bound {
            Bound::List(items) => items.iter().map(|item| item.get(ctx)).collect(),
            Bound::Data(Literal::List(items)) => {
                items.iter().map(|it| Bound::Data(it.clone()).get(ctx)).collect()
            }
            _ => None,
        }
    }
}
