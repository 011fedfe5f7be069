//! The macros that declare the schema's types, each with its [`Describe`](crate::Describe) and [`Link`](crate::Link).
//!
//! Fields of variants have names here, which the macros bind them to. In the types they are positional.

/// Declares enums that are the same in every host.
macro_rules! plain {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        pub enum $name { $($(#[$variant_meta])* $variant $(($($ty),*))?,)* }

        describe_enum!($name, $name, $($variant $(($($field)*))?)*);

        impl<R: $crate::Runtime> $crate::Link<R, Self> for $name {
            fn link(&self, _: &mut dyn $crate::Linker<R>) -> Self {
                *self
            }
        }
    )*};
}

macro_rules! describe_enum {
    ($ty:ty, $name:ident, $($variant:ident $(($($field:ident)*))?)*) => {
        impl $crate::Describe for $ty {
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

/// Declares enums over a host `H`.
///
/// `derive` would demand its traits of every host, and a runtime's hooks cannot be compared. So the compiler's
/// values get them here.
macro_rules! hosted_enums {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident<H> { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        $(#[$meta])*
        pub enum $name<H: $crate::Host> { $($(#[$variant_meta])* $variant $(($($ty),*))?,)* }

        describe_enum!($name<$crate::Owned>, $name, $($variant $(($($field)*))?)*);

        impl<R: $crate::Runtime> $crate::Link<R, $name<$crate::Static<R>>> for $name<$crate::Owned> {
            fn link(&self, linker: &mut dyn $crate::Linker<R>) -> $name<$crate::Static<R>> {
                match self {
                    $(Self::$variant $(($($field),*))? => $name::$variant $(($($crate::Link::link($field, linker)),*))?,)*
                }
            }
        }

        impl<R: $crate::Runtime> Copy for $name<$crate::Static<R>> {}

        impl<R: $crate::Runtime> Clone for $name<$crate::Static<R>> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl Clone for $name<$crate::Owned> {
            fn clone(&self) -> Self {
                match self {
                    $(Self::$variant $(($($field),*))? => Self::$variant $(($(Clone::clone($field)),*))?,)*
                }
            }
        }

        impl Eq for $name<$crate::Owned> {}

        impl PartialEq for $name<$crate::Owned> {
            fn eq(&self, other: &Self) -> bool {
                match self {$(
                    Self::$variant $(($($field),*))? => {
                        let own = ($($($field,)*)?);
                        matches!(other, Self::$variant $(($($field),*))? if own == ($($($field,)*)?))
                    }
                )*}
            }
        }

        impl ::std::hash::Hash for $name<$crate::Owned> {
            fn hash<S: ::std::hash::Hasher>(&self, state: &mut S) {
                ::std::mem::discriminant(self).hash(state);
                match self {
                    $(Self::$variant $(($($field),*))? => { $($($field.hash(state);)*)? })*
                }
            }
        }

        impl ::std::fmt::Debug for $name<$crate::Owned> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                match self {
                    $(Self::$variant $(($($field),*))? => f.debug_tuple(stringify!($variant))$($(.field($field))*)?.finish(),)*
                }
            }
        }
    )*};
}

/// Declares small structs over a host `H`. Generated code makes them with `new`.
macro_rules! hosted_structs {
    ($($(#[$meta:meta])* pub struct $name:ident<H> { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        hosted_struct!($(#[$meta])* $name { $($(#[$field_meta])* $field: $ty,)* });

        impl<H: $crate::Host> $name<H> {
            /// The one with these fields.
            pub const fn new($($field: $ty),*) -> Self {
                Self { $($field),* }
            }
        }

        impl $crate::Describe for $name<$crate::Owned> {
            fn describe(&self, view: &mut dyn FnMut($crate::Shape<'_>)) {
                view($crate::Shape::Struct(stringify!($name), &[$(&self.$field),*]))
            }
        }
    )*};
}

/// Declares structs over a host `H` whose fields are mostly [`Blank`](crate::Blank). Generated code names the others.
macro_rules! sparse_structs {
    ($($(#[$meta:meta])* pub struct $name:ident<H> { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        hosted_struct!($(#[$meta])* $name { $($(#[$field_meta])* $field: $ty,)* });

        impl<R: $crate::Runtime> $name<$crate::Static<R>> {
            /// The base for struct update syntax.
            pub const BLANK: Self = Self { $($field: $crate::Blank::BLANK),* };
        }

        impl Default for $name<$crate::Owned> {
            fn default() -> Self {
                Self { $($field: Default::default()),* }
            }
        }

        impl $crate::Describe for $name<$crate::Owned> {
            fn describe(&self, view: &mut dyn FnMut($crate::Shape<'_>)) {
                let fields = [$((stringify!($field), $crate::describe::unless_blank(&self.$field))),*];
                view($crate::Shape::Sparse(stringify!($name), &fields))
            }
        }
    )*};
}

macro_rules! hosted_struct {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        pub struct $name<H: $crate::Host> { $($(#[$field_meta])* pub $field: $ty,)* }

        // rustc would prove this through the whole schema, anew for each static of generated code.
        #[allow(unsafe_code, dead_code)]
        const _: () = {
            // SAFETY: the fields are `Sync` in both hosts, or `are_sync` would not compile.
            unsafe impl<R: $crate::Runtime> Sync for $name<$crate::Static<R>> {}
            unsafe impl Sync for $name<$crate::Owned> {}

            struct Fields<H: $crate::Host>($($ty),*);
            fn are_sync<R: $crate::Runtime>(both: &(Fields<$crate::Static<R>>, Fields<$crate::Owned>)) -> &dyn Sync {
                both
            }
        };

        impl<R: $crate::Runtime> $crate::Link<R, $name<$crate::Static<R>>> for $name<$crate::Owned> {
            fn link(&self, linker: &mut dyn $crate::Linker<R>) -> $name<$crate::Static<R>> {
                $name { $($field: $crate::Link::link(&self.$field, linker)),* }
            }
        }

        impl Clone for $name<$crate::Owned> {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl Eq for $name<$crate::Owned> {}

        impl PartialEq for $name<$crate::Owned> {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl ::std::hash::Hash for $name<$crate::Owned> {
            fn hash<S: ::std::hash::Hasher>(&self, state: &mut S) {
                $(self.$field.hash(state);)*
            }
        }

        impl ::std::fmt::Debug for $name<$crate::Owned> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }
    };
}
