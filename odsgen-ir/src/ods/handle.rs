//! Typed views of ops, types and attributes.

use std::fmt;
use std::hash::Hasher;
use std::ops::Deref;

use super::OpDef;
use super::op_def::is_op;
use crate::{Attr, Context, Op, Type, Value};

/// A `Copy` view of an [`Op`], a [`Type`] or an [`Attr`] that is known to be of some kind.
pub trait Handle: Copy + 'static {
    /// [`Op`], [`Type`] or [`Attr`].
    type Base: Copy;

    /// The view of `base`, if it is of this kind.
    fn cast_from(ctx: &Context, base: Self::Base) -> Option<Self>;

    /// What this is a view of.
    fn base(self) -> Self::Base;
}

/// The handle of one definition, which needs nothing but its base.
pub trait Concrete: Handle {
    /// Views `base` as this without checking: for callers that have just dispatched on its descriptor.
    fn wrap(base: Self::Base) -> Self;
}

/// The handle of one op.
pub trait OpHandle: Concrete<Base = Op> {
    /// Its descriptor.
    const DEF: &'static OpDef;
}

/// What [`op!`](super::declare::op) implements. The other traits of an op's handle follow from it.
#[doc(hidden)]
pub trait DeclaredOp: Copy + Deref<Target = Op> + 'static {
    const DESCRIPTOR: &'static OpDef;

    fn unchecked(base: Op) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: DeclaredOp> Handle for T {
    type Base = Op;

    #[inline]
    fn cast_from(ctx: &Context, op: Op) -> Option<Self> {
        if is_op(ctx, op, T::DESCRIPTOR) { Some(T::unchecked(op)) } else { None }
    }

    #[inline]
    fn base(self) -> Op {
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeclaredOp> Concrete for T {
    #[inline]
    fn wrap(op: Op) -> Self {
        T::unchecked(op)
    }
}

#[diagnostic::do_not_recommend]
impl<T: DeclaredOp> OpHandle for T {
    const DEF: &'static OpDef = T::DESCRIPTOR;
}

#[diagnostic::do_not_recommend]
impl<T: DeclaredOp> From<T> for Op {
    #[inline]
    fn from(handle: T) -> Self {
        *handle
    }
}

impl Value {
    /// The op that this is a result of, if it is a `T`.
    pub fn defined_by<T: Handle<Base = Op>>(self, ctx: &Context) -> Option<T> {
        self.defining_op(ctx)?.cast(ctx)
    }
}

macro_rules! casts {
    ($($base:ty),*) => {$(
        impl $base {
            /// This as a generated type or an interface, if it is one.
            pub fn cast<T: Handle<Base = Self>>(self, ctx: &Context) -> Option<T> {
                T::cast_from(ctx, self)
            }

            /// Whether this is a `T`.
            pub fn is<T: Handle<Base = Self>>(self, ctx: &Context) -> bool {
                T::cast_from(ctx, self).is_some()
            }
        }
    )*};
}
casts!(Op, Type, Attr);

/// Makes `struct Name { base: Base }` a handle, given how to recognise one.
#[doc(hidden)]
#[macro_export]
macro_rules! __handle {
    ($name:ident, $base:ty, |$ctx:ident, $it:ident| $recognise:expr) => {
        impl $crate::__private::Handle for $name {
            type Base = $base;
            #[inline]
            fn cast_from($ctx: &$crate::Context, $it: $base) -> ::core::option::Option<Self> {
                if $recognise {
                    ::core::option::Option::Some(Self { base: $it })
                } else {
                    ::core::option::Option::None
                }
            }
            #[inline]
            fn base(self) -> $base {
                self.base
            }
        }
        impl $crate::__private::Concrete for $name {
            #[inline]
            fn wrap(base: $base) -> Self {
                Self { base }
            }
        }
        impl ::core::ops::Deref for $name {
            type Target = $base;
            #[inline]
            fn deref(&self) -> &$base {
                &self.base
            }
        }
        impl ::core::convert::From<$name> for $base {
            #[inline]
            fn from(handle: $name) -> Self {
                handle.base
            }
        }
    };
}
pub use __handle as handle;

/// Compares, hashes and shows a handle as its base. This compiles faster than the derives.
#[doc(hidden)]
#[macro_export]
macro_rules! __identity {
    ($name:ident) => {
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::__private::Handle::base(*self) == $crate::__private::Handle::base(*other)
            }
        }
        impl ::core::cmp::Eq for $name {}
        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                state.write_usize($crate::__private::Handle::base(*self).index());
            }
        }
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::show_handle(
                    ::core::stringify!($name),
                    $crate::__private::Handle::base(*self).index(),
                    f,
                )
            }
        }
    };
}
pub use __identity as identity;

#[doc(hidden)]
pub fn show_handle(name: &str, index: usize, f: &mut fmt::Formatter) -> fmt::Result {
    write!(f, "{name}({index})")
}

#[doc(hidden)]
pub fn show_op(name: &str, op: Op, f: &mut fmt::Formatter) -> fmt::Result {
    show_handle(name, op.index(), f)
}

#[doc(hidden)]
#[inline]
pub fn is_same_op(one: Op, other: Op) -> bool {
    one == other
}

#[doc(hidden)]
#[inline]
pub fn hash_op(op: Op, state: &mut impl Hasher) {
    state.write_usize(op.index());
}
