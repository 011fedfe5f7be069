//! The types of [`odsgen_schema`], as this runtime holds them.

pub use odsgen_schema::{
    Arity, BuiltinClass, BuiltinDirective, BuiltinTrait, CommonType, CppScalar, EffectKind, ElementType,
    Flags, Func, IndexOp, Item, LoopKind, Operator, Part, Place, ScalarKind, Sign, Sizing, Sort, Spelling,
    Widths,
};

use crate::context::host;

/// What a field of a large descriptor holds unless a definition says more. Generated code leaves it out.
pub(crate) trait Blank {
    const BLANK: Self;
}

macro_rules! blanks {
    ($($ty:ty = $value:expr;)*) => {$(
        impl Blank for $ty {
            const BLANK: Self = $value;
        }
    )*};
}

blanks! {
    &'static str = "";
    bool = false;
    i32 = 0;
    usize = 0;
    Flags = Self::NONE;
    Sizing = Self::Even;
    ParamSyntax = Self::Format(&[]);
}

impl<T> Blank for &'static [T] {
    const BLANK: Self = &[];
}

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

macro_rules! hosted_enums {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        #[derive(Clone, Copy)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant $(($($ty),*))?,)* }
    )*};
}

macro_rules! hosted_structs {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        hosted_struct!($(#[$meta])* $name { $($(#[$field_meta])* $field: $ty,)* });

        impl $name {
            /// The one with these fields.
            #[inline]
            pub const fn new($($field: $ty),*) -> Self {
                Self { $($field),* }
            }
        }
    )*};
}

macro_rules! sparse_structs {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        hosted_struct!($(#[$meta])* $name { $($(#[$field_meta])* $field: $ty,)* });

        impl $name {
            /// The base for struct update syntax.
            pub const BLANK: Self = Self { $($field: Blank::BLANK),* };
        }
    )*};
}

macro_rules! hosted_struct {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $ty,)* }

        // rustc would prove this through the whole schema, anew for each static of generated code.
        #[allow(unsafe_code, dead_code)]
        const _: () = {
            // SAFETY: the fields are `Sync`, or `are_sync` would not compile.
            unsafe impl Sync for $name {}

            struct Fields($($ty),*);
            fn are_sync(fields: &Fields) -> &dyn Sync {
                fields
            }
        };
    };
}

macro_rules! hosted_impls {
    ($($impls:item)*) => { $($impls)* };
}

odsgen_schema::hosted_types!();
