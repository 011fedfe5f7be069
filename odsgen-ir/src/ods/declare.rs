//! The short forms in which generated code declares ops.

/// The union of some constants of [`Flags`](super::Flags).
#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($first:ident $($rest:ident)*) => { $crate::__private::Flags::$first$(.and($crate::__private::Flags::$rest))* };
}
pub use __flags as flags;

/// Makes `struct Name { base: Op }` the handle of the op with a descriptor.
#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    ($name:ident, $def:ident) => {
        $crate::__private::handle!($name, $crate::Op, |ctx, op| $crate::__private::is_op(ctx, op, &$def));
        $crate::__private::identity!($name);
        impl $crate::__private::OpHandle for $name {
            const DEF: &'static $crate::__private::OpDef = &$def;
        }
    };
}
pub use __op as op;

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
