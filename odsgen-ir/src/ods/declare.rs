//! The short forms in which generated code declares ops, types and attributes.

/// The union of some constants of [`Flags`](super::Flags).
#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($first:ident $($rest:ident)*) => { $crate::__private::Flags::$first$(.and($crate::__private::Flags::$rest))* };
}
pub use __flags as flags;

/// Makes `struct Name { base: Base }` the handle of the op, type or attribute with a descriptor.
///
/// rustc checks all of this once for each definition, so it holds only what no blanket impl can give, and each body is
/// one call that needs no trait.
#[doc(hidden)]
#[macro_export]
macro_rules! __declared {
    ($name:ident: $base:ident, $def:ident: $def_type:ident) => {
        impl $crate::__private::Declared for $name {
            const DESCRIPTOR: &'static $crate::__private::$def_type = &$def;
            #[inline]
            fn unchecked(base: $crate::$base) -> Self {
                Self { base }
            }
        }
        impl ::core::ops::Deref for $name {
            type Target = $crate::$base;
            #[inline]
            fn deref(&self) -> &$crate::$base {
                &self.base
            }
        }
        impl ::core::marker::Copy for $name {}
        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }
        impl ::core::cmp::Eq for $name {}
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::__private::based_on::$base::is_same(self.base, other.base)
            }
        }
        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                $crate::__private::based_on::$base::hash(self.base, state)
            }
        }
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                $crate::__private::based_on::$base::show(::core::stringify!($name), self.base, f)
            }
        }
    };
}
pub use __declared as declared;

/// Declares the draft of an op that takes some arguments by name.
#[doc(hidden)]
#[macro_export]
macro_rules! __draft {
    ($draft:ident, $op:ident) => {
        #[doc = concat!("Takes the optional arguments of [`struct@", stringify!($op), "`].")]
        #[must_use = "a draft does nothing until it is given to `Builder::create`"]
        pub struct $draft {
            draft: $crate::__private::Draft<$op>,
        }
        impl $crate::__private::Build for $draft {
            type Output = $op;
            #[inline]
            fn build(self, b: &mut $crate::Builder) -> $crate::Result<$op> {
                $crate::__private::Build::build(self.draft, b)
            }
        }
    };
}
pub use __draft as draft;

/// Declares the enum of all ops of a dialect, given each with its index.
#[doc(hidden)]
#[macro_export]
macro_rules! __ops {
    ($ops:ident, $dialect:ident; $($index:literal $op:ident),* $(,)?) => {
        /// Any op of this dialect, to `match` on. `op.cast::<Ops>(ctx)` gives one.
        #[derive(Clone, Copy)]
        #[allow(missing_docs)]
        pub enum $ops {
            $($op($op),)*
        }
        $crate::__private::identity!($ops);
        impl ::core::convert::From<$ops> for $crate::Op {
            #[inline]
            fn from(op: $ops) -> Self {
                $crate::__private::Handle::base(op)
            }
        }
        impl $crate::__private::Handle for $ops {
            type Base = $crate::Op;
            #[inline]
            fn cast_from(ctx: &$crate::Context, base: $crate::Op) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match $crate::__private::index_in(&$dialect, ctx, base)? {
                    $($index => Self::$op($op { base }),)*
                    _ => return ::core::option::Option::None,
                })
            }
            #[inline]
            fn base(self) -> $crate::Op {
                match self {
                    $(Self::$op($op { base }))|* => base,
                }
            }
        }
    };
}
pub use __ops as ops;
