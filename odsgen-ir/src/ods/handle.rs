//! Typed views of ops, types and attributes.

use std::fmt;
use std::ops::Deref;

use super::op_def::is_op;
use super::{DefRef, OpDef, ParametricDef};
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

/// [`Op`], [`Type`] or [`Attr`].
#[doc(hidden)]
pub trait Defined: Copy + 'static {
    /// The descriptor of a definition.
    type Def: 'static;

    fn is_of(self, ctx: &Context, def: &'static Self::Def) -> bool;
}

/// What [`declared!`](super::declare::declared) implements. The other traits of such a handle follow from it.
#[doc(hidden)]
pub trait Declared: Copy + Deref<Target: Defined> + 'static {
    const DESCRIPTOR: &'static <Self::Target as Defined>::Def;

    fn unchecked(base: Self::Target) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Declared> Handle for T {
    type Base = T::Target;

    #[inline]
    fn cast_from(ctx: &Context, base: T::Target) -> Option<Self> {
        if base.is_of(ctx, T::DESCRIPTOR) { Some(T::unchecked(base)) } else { None }
    }

    #[inline]
    fn base(self) -> T::Target {
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<T: Declared> Concrete for T {
    #[inline]
    fn wrap(base: T::Target) -> Self {
        T::unchecked(base)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Declared<Target = Op>> OpHandle for T {
    const DEF: &'static OpDef = T::DESCRIPTOR;
}

impl Value {
    /// The op that this is a result of, if it is a `T`.
    pub fn defined_by<T: Handle<Base = Op>>(self, ctx: &Context) -> Option<T> {
        self.defining_op(ctx)?.cast(ctx)
    }
}

macro_rules! bases {
    ($($base:ident of $def:ty: |$it:ident, $ctx:ident, $wanted:ident| $is_of:expr;)*) => {$(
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

        impl Defined for $base {
            type Def = $def;

            #[inline]
            fn is_of(self, $ctx: &Context, $wanted: &'static $def) -> bool {
                let $it = self;
                $is_of
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Declared<Target = $base>> From<T> for $base {
            #[inline]
            fn from(handle: T) -> Self {
                *handle
            }
        })*

        /// For each base, what its handles call to compare, hash and show themselves. A generic function, a method or
        /// an operator would take rustc longer at each handle.
        #[doc(hidden)]
        #[allow(non_snake_case)]
        pub mod based_on {$(
            pub mod $base {
                #[inline]
                pub fn is_same(one: crate::$base, other: crate::$base) -> bool {
                    one == other
                }

                #[inline]
                pub fn hash(base: crate::$base, state: &mut impl std::hash::Hasher) {
                    state.write_usize(base.index());
                }

                pub fn show(name: &str, base: crate::$base, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                    crate::ods::handle::show_handle(name, base.index(), f)
                }
            }
        )*}
    };
}

bases! {
    Op of OpDef: |op, ctx, def| is_op(ctx, op, def);
    Type of ParametricDef: |ty, ctx, def| DefRef::Local(def).describes(ctx, ty.into());
    Attr of ParametricDef: |attr, ctx, def| DefRef::Local(def).describes(ctx, attr.into());
}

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
