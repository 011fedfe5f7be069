//! The traits through which a dialect's author supplies what a definition leaves to hand-written code.

#[doc(hidden)]
pub(crate) mod probes;

use crate::context::linked::{DialectHooks, OpHooks};
use crate::ods::{BytecodeReader, BytecodeWriter, Concrete, Literal, Parametric, TypeOrAttr, Val};
use crate::rewrite::{Bound, Folded, Patterns, Rewriter};
use crate::text::directives::{DimensionList, DynamicIndexList};
use crate::{
    Attr, Block, Builder, Context, NamedAttr, Op, OpParser, OpPrinter, OpState, Parameters, ParseArg, Parser,
    PrintArg, Printer, Result, Type, Value,
};

macro_rules! traits {
    ($(
        $(#[$doc:meta])*
        trait $name:ident $(: $super:path)? { $($methods:tt)* }
        $(optional { $($optional:tt)* })?
        $(field { $owner:ident.$field:ident })?
        missing { $($missing:tt)* }
        $(undeclared $marker:ident { $($undeclared:tt)* })?
    )*) => {
        /// Each is implemented for the types whose definitions ask for a hook.
        #[doc(hidden)]
        pub(crate) mod markers {$($(
            #[diagnostic::on_unimplemented($($undeclared)* label = "no definition asks for this hook")]
            pub trait $marker {}
        )?)*}
    $(
        $(#[$doc])*
        #[diagnostic::on_unimplemented(
            $($missing)*
            note = "`odsgen stubs FILE` prints every hook to fill in; `hooks = \"optional\"` does without them"
        )]
        #[allow(unused_variables)]
        pub trait $name: $(markers::$marker +)? $($super)? { $($methods)* $($($optional)*)? }

        // Generated code will name this field.
        $(const _: usize = std::mem::offset_of!($owner, $field);)?
    )*};
}

odsgen_schema::hook_traits!(traits);

macro_rules! builtin_directives {
    ($($name:ident),*) => {$(
        impl markers::IsCustomDirective for $name {}

        impl CustomDirective for $name {
            fn parse(p: &mut OpParser, args: &mut [ParseArg]) -> Result<()> {
                (Self::CODE.parse)(p, args)
            }

            fn print(p: &mut OpPrinter, op: Op, args: &[PrintArg]) {
                (Self::CODE.print)(p, op, args);
            }
        }
    )*};
}

builtin_directives!(DynamicIndexList, DimensionList);
