//! Turns each type of the schema into the runtime's, field by field. So no variant is named here.

use odsgen_ir::__private as rt;
use odsgen_schema::{self as schema, Link};

use crate::linker::Linker;

macro_rules! hosted_enums {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(($($field:ident: $ty:ty),*))?,)* }
    )*) => {$(
        impl Link<Linker<'_>, rt::$name> for schema::$name {
            fn link(&self, linker: &mut Linker) -> rt::$name {
                match self {
                    $(Self::$variant $(($($field),*))? => rt::$name::$variant $(($($field.link(linker)),*))?,)*
                }
            }
        }
    )*};
}

macro_rules! hosted_structs {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        impl Link<Linker<'_>, rt::$name> for schema::$name {
            fn link(&self, linker: &mut Linker) -> rt::$name {
                rt::$name { $($field: self.$field.link(linker)),* }
            }
        }
    )*};
}
use hosted_structs as sparse_structs;

macro_rules! hosted_impls {
    ($($impls:item)*) => {};
}

schema::hosted_types!();
