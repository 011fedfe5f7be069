//! The short forms in which generated code declares ops.

use super::{Arity, Constraint, Expr, Group, Presence, Slot, Storage};

/// A group of exactly one.
pub const fn one(name: &'static str, constraint: &'static Constraint) -> Group {
    Group { name, arity: Arity::One, constraint }
}

/// A group of none or one.
pub const fn optional(name: &'static str, constraint: &'static Constraint) -> Group {
    Group { name, arity: Arity::Optional, constraint }
}

/// A group of any size.
pub const fn variadic(name: &'static str, constraint: &'static Constraint) -> Group {
    Group { name, arity: Arity::Variadic, constraint }
}

/// A group of lists, whose lengths are in a slot.
pub const fn nested(name: &'static str, constraint: &'static Constraint, slot: u16) -> Group {
    Group { name, arity: Arity::Nested(slot), constraint }
}

/// A required attribute.
pub const fn attribute(
    name: &'static str,
    storage: &'static Storage,
    constraint: &'static Constraint,
) -> Slot {
    Slot { name, storage, constraint, presence: Presence::Required, is_property: false }
}

/// A property without a default.
pub const fn property(
    name: &'static str,
    storage: &'static Storage,
    constraint: &'static Constraint,
) -> Slot {
    Slot { is_property: true, ..attribute(name, storage, constraint) }
}

impl Slot {
    /// This, with [`Presence::Optional`].
    pub const fn optional(self) -> Self {
        Self { presence: Presence::Optional, ..self }
    }

    /// This, with [`Presence::Filled`].
    pub const fn filled(self, default: &'static Expr) -> Self {
        Self { presence: Presence::Filled(default), ..self }
    }

    /// This, with [`Presence::Implied`].
    pub const fn implied(self, default: &'static Expr) -> Self {
        Self { presence: Presence::Implied(default), ..self }
    }
}

/// The union of some constants of [`Flags`](super::Flags).
#[doc(hidden)]
#[macro_export]
macro_rules! __flags {
    ($first:ident $($rest:ident)*) => { $crate::ods::Flags::$first$(.and($crate::ods::Flags::$rest))* };
}
pub use __flags as flags;

/// Makes `struct Name { base: Op }` the handle of the op with a descriptor.
#[doc(hidden)]
#[macro_export]
macro_rules! __op {
    ($name:ident, $def:ident) => {
        $crate::ods::handle!($name, $crate::Op, |ctx, op| op.is_instance_of(ctx, &$def));
        impl $crate::ods::OpHandle for $name {
            const DEF: &'static $crate::ods::OpDef = &$def;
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
            draft: $crate::ods::Draft<$op>,
        }
        impl $crate::ods::Build for $draft {
            type Output = $op;
            #[inline]
            fn build(self, b: &mut $crate::Builder) -> $crate::Result<$op> {
                $crate::ods::Build::build(self.draft, b)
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
        impl $crate::ods::Handle for $ops {
            type Base = $crate::Op;
            #[inline]
            fn cast_from(ctx: &$crate::Context, base: $crate::Op) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match $dialect.index_of(ctx, base)? {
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
