//! The macros that declare the schema's types, each with its [`Describe`](crate::Describe).
//!
//! Fields of variants have names here, which the macros bind them to. In the types they are positional.

/// Declares types whose parts live in a host, and makes `$name` a macro that repeats the declarations elsewhere.
macro_rules! hosted {
    ($name:ident: $($declarations:tt)*) => {
        $($declarations)*

        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            () => { $($declarations)* };
        }
    };
}

/// Repeats all declarations of types whose parts live in a host.
///
/// They are calls of `hosted_enums!`, `hosted_structs!`, `sparse_structs!` and `hosted_impls!`, which the caller
/// defines. The runtime declares the types again with them, for which it has a module `host`. The loader implements
/// [`Link`](crate::Link) with them.
///
/// One type with the host as a parameter would be simpler, but rustc takes a fifth longer over generated code then.
#[macro_export]
macro_rules! hosted_types {
    () => {
        $crate::class_types!();
        $crate::comprehension_types!();
        $crate::dialect_types!();
        $crate::encoding_types!();
        $crate::enum_types!();
        $crate::expr_types!();
        $crate::op_types!();
        $crate::op_format_types!();
        $crate::param_format_types!();
        $crate::parametric_types!();
        $crate::rule_types!();
        $crate::storage_types!();
        $crate::trait_types!();
    };
}

/// Declares enums that are the same in every host.
macro_rules! plain {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant $(($($ty),*))?,)* }

        describe_enum!($name, $($variant $(($($field)*))?)*);

        impl<L> $crate::Link<L, Self> for $name {
            fn link(&self, _: &mut L) -> Self {
                *self
            }
        }
    )*};
}

macro_rules! describe_enum {
    ($name:ident, $($variant:ident $(($($field:ident)*))?)*) => {
        impl $crate::Describe for $name {
            fn describe(&self, view: &mut dyn FnMut($crate::Shape<'_>)) {
                match self {$(
                    Self::$variant $(($($field),*))? => {
                        view($crate::Shape::Variant(stringify!($name), stringify!($variant), &[$($($field),*)?]))
                    }
                )*}
            }
        }
    };
}

macro_rules! hosted_enums {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant $(($($ty),*))?,)* }

        describe_enum!($name, $($variant $(($($field)*))?)*);
    )*};
}

/// Declares small structs. Generated code names all their fields, which rustc checks faster than a call of `new`.
macro_rules! hosted_structs {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $ty,)* }

        impl $name {
            /// The one with these fields.
            pub fn new($($field: $ty),*) -> Self {
                Self { $($field),* }
            }
        }

        impl $crate::Describe for $name {
            fn describe(&self, view: &mut dyn FnMut($crate::Shape<'_>)) {
                view($crate::Shape::Struct(stringify!($name), &[$((stringify!($field), &self.$field)),*]))
            }
        }
    )*};
}

/// Declares structs whose fields are mostly at their defaults. Generated code names the others.
macro_rules! sparse_structs {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $ty,)* }

        impl $crate::Describe for $name {
            fn describe(&self, view: &mut dyn FnMut($crate::Shape<'_>)) {
                let fields = [$((stringify!($field), $crate::describe::unless_blank(&self.$field))),*];
                view($crate::Shape::Sparse(stringify!($name), &fields))
            }
        }
    )*};
}

/// Declares the methods that the types have in every host.
macro_rules! hosted_impls {
    ($($impls:item)*) => { $($impls)* };
}
