//! Compiles only if the traits of [`interfaces`](crate::interfaces) have the methods that the compiler writes for them.

#![allow(dead_code, clippy::unused_unit)]

use crate as ir;
use crate::Context;

mod rt {
    pub use std::option::Option;
}

macro_rules! agree {
    ($($class:ident as $name:ident, checks: $has_check:literal {
        $($kind:ident $cpp_name:ident as fn $method:ident($($parameter:ident: $ty:ty),*) -> $returns:ty;)*
    })*) => {
        $(const _: () = { $(agree!($kind $name $method($($parameter: $ty),*) -> $returns);)* };)*
    };
    (Static $name:ident $method:ident($($parameter:ident: $ty:ty),*) -> $returns:ty) => {
        fn $method<T: ir::interfaces::$name>(ctx: &Context $(, $parameter: $ty)*) -> $returns {
            <T as ir::interfaces::$name>::$method(ctx $(, $parameter)*)
        }
    };
    ($kind:ident $name:ident $method:ident($($parameter:ident: $ty:ty),*) -> $returns:ty) => {
        fn $method<T: ir::interfaces::$name>(this: T, ctx: &Context $(, $parameter: $ty)*) -> $returns {
            <T as ir::interfaces::$name>::$method(this, ctx $(, $parameter)*)
        }
    };
}

odsgen_schema::core_interfaces!(agree);
