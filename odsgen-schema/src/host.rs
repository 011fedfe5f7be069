//! Where the parts of a value live.

use std::marker::PhantomData;
use std::ops::Deref;

use crate::{Constraint, EnumDef, Expr, OpFormat, ScalarFunction};

macro_rules! hosts {
    (
        references { $($(#[$reference_doc:meta])* $reference:ident: $owned_reference:ty => $static_reference:ty;)* }
        runtime { $($(#[$entry_doc:meta])* $entry:ident $(+ $bound:ident)?: $owned_entry:ty;)* }
        code { $($(#[$code_doc:meta])* $code:ident;)* }
    ) => {
        /// The types in which a value keeps its text, its children, and its references to other values and to code.
        pub trait Host: Sized + 'static {
            /// A string.
            type Text: Deref<Target = str>;
            /// A list.
            type List<T: 'static>: Deref<Target = [T]>;
            /// One child.
            type Ref<T: 'static>: Deref<Target = T>;
            $($(#[$reference_doc])* type $reference;)*
            $($(#[$entry_doc])* type $entry;)*
            $($(#[$code_doc])* type $code;)*
        }

        /// What only a runtime knows: how it reaches definitions, and the signatures of its hooks.
        pub trait Runtime: 'static {
            $($(#[$entry_doc])* type $entry: Copy + Sync + 'static $(+ $bound)?;)*
            $($(#[$code_doc])* type $code: Copy + Sync + 'static;)*
        }

        impl Host for crate::Owned {
            type Text = String;
            type List<T: 'static> = Vec<T>;
            type Ref<T: 'static> = Box<T>;
            $(type $reference = $owned_reference;)*
            $(type $entry = $owned_entry;)*
            $(type $code = crate::Code;)*
        }

        impl<R: Runtime> Host for Static<R> {
            type Text = &'static str;
            type List<T: 'static> = &'static [T];
            type Ref<T: 'static> = &'static T;
            $(type $reference = &'static $static_reference;)*
            $(type $entry = R::$entry;)*
            $(type $code = Option<R::$code>;)*
        }
    };
}

hosts! {
    references {
        /// A constraint, which many definitions may share.
        Constraint: crate::ConstraintId => Constraint<Self>;
        /// A predicate that several expressions share.
        Shared: crate::SharedId => Expr<Self>;
        /// A format, which many ops may share.
        Format: crate::FormatId => OpFormat<Self>;
        /// A function that comprehensions call.
        ScalarFunction: crate::FunctionId => ScalarFunction<Self>;
        /// An enum of any dialect.
        Enum: std::sync::Arc<EnumDef<Self>> => EnumDef<Self>;
    }
    runtime {
        /// A type or attribute of any dialect.
        Def: crate::DefName;
        /// An interface that a definition has.
        Interface: crate::InterfaceUse;
        /// The hooks of one op.
        OpHooks + Blank: crate::OpHooks;
        /// The hooks of a dialect.
        DialectHooks + Blank: crate::DialectHooks;
    }
    code {
        /// A function that an expression calls.
        Function;
        /// Rust that makes a value.
        Value;
        /// A `custom<>` directive of ops.
        Directive;
        /// The check of an op's native trait.
        TraitCheck;
        /// The syntax of a type or attribute.
        ParametricSyntax;
        /// The syntax of a parameter or property.
        ParameterSyntax;
        /// A `custom<>` directive of types and attributes.
        ParameterDirective;
        /// The verifier of a type or attribute.
        ParameterCheck;
        /// The check of a type's or attribute's native trait.
        InstanceCheck;
        /// What names a type or attribute at the top of a file.
        Alias;
        /// Native code in a rewrite rule.
        NativeCall;
    }
}

/// The host of a runtime's descriptors, which live as long as the program. Code that nobody wrote is `None`.
pub struct Static<R>(PhantomData<R>);

/// What a field of a large descriptor holds unless a definition says more. Generated code leaves it out.
pub trait Blank {
    /// That value.
    const BLANK: Self;
}

impl Blank for &'static str {
    const BLANK: Self = "";
}

impl<T> Blank for &'static [T] {
    const BLANK: Self = &[];
}

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

impl Blank for bool {
    const BLANK: Self = false;
}

impl Blank for usize {
    const BLANK: Self = 0;
}

impl Blank for i32 {
    const BLANK: Self = 0;
}
