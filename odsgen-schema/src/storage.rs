//! How the values of attributes, properties and parameters are kept and written.

use crate::{Expr, HookId, host};

hosted! {
    storage_types:

    hosted_enums! {
        /// How the value of an attribute, property or parameter is kept, and how a format shows it.
        pub enum Storage {
            /// Any attribute, written in full.
            Any,
            /// Any attribute, written without a type.
            Untyped,
            /// An attribute of the type that this builds, which is not written.
            Typed(ty: host::Ref<Expr>),
            /// A unit attribute, which is absent for `false`.
            Unit,
            /// `true` or `false`.
            Bool,
            /// An integer of this width.
            Int(width: u32, sign: Sign),
            /// An integer of type `index`.
            Index,
            /// An integer of any width.
            WideInt,
            /// An `f32`.
            F32,
            /// An `f64`.
            F64,
            /// A string.
            Str,
            /// A string that is written `@name`.
            SymbolName,
            /// A flat symbol reference.
            SymbolRef,
            /// An affine map.
            AffineMap,
            /// An affine map that is written without `affine_map<>`.
            BareAffineMap,
            /// An integer set.
            IntegerSet,
            /// Any type.
            Type,
            /// A type of one definition, written without its dialect and mnemonic.
            DialectType(def: host::Def),
            /// A type of one definition, written in full.
            QualifiedType(def: host::Def),
            /// An attribute of one definition, written without its dialect and mnemonic.
            DialectAttr(def: host::Def),
            /// An enum in a signless integer.
            Enum(of: host::Enum, spelling: Spelling),
            /// An enum in an `EnumAttr`, with the text around the case, for when its dialect is not registered.
            EnumAttr(of: host::Enum, def: host::Def, before: host::Text, after: host::Text),
            /// An enum property that is kept in the first way, and that the generic form may give in the second.
            Either(kept: host::Ref<Storage>, other: host::Ref<Storage>),
            /// A value that is written `tag<value>`.
            Tagged(tag: host::Text, value: host::Ref<Storage>),
            /// A dense array, written `[1, 2]`.
            Dense(element: host::Ref<Storage>),
            /// Dense elements in a tensor of this shape, written in full.
            Tensor(element: host::Ref<Storage>, shape: host::List<i64>),
            /// An array attribute, whose elements are written in full.
            Array(element: host::Ref<Storage>),
            /// An array attribute, whose elements are written bare.
            Bracketed(element: host::Ref<Storage>),
            /// Bare elements with no brackets around them: a dense array if they are numbers, and else an array.
            List(element: host::Ref<Storage>),
            /// A unit property: the unit attribute, or `false`.
            Flag,
            /// An optional property: an array of at most one element, written `none` if it is empty.
            Optional(value: host::Ref<Storage>),
            /// A value whose syntax is a hook.
            Hooked(kept: host::Ref<Storage>, syntax: host::ParameterSyntax),
            /// A C++ type that only its dialect knows, by the name under which the options give its Rust type, if they do.
            /// It is kept and written as any attribute.
            Foreign(cpp_type: Option<host::Text>),
        }
    }

    hosted_impls! {
        impl Storage {
            /// Whether it is a unit attribute or unit property, which as an anchor is not written.
            pub fn is_unit(&self) -> bool {
                matches!(self, Self::Unit | Self::Flag)
            }

            /// Whether a list of these is kept as a dense array, and so reads as a slice.
            pub fn is_scalar(&self) -> bool {
                matches!(self, Self::Bool | Self::Int(..) | Self::F32 | Self::F64)
            }

            /// The hook of its syntax or of its elements', if there is one.
            pub fn syntax(&self) -> Option<&host::ParameterSyntax> {
                match self {
                    Self::Hooked(_, syntax) => Some(syntax),
                    Self::Bracketed(value) | Self::List(value) | Self::Optional(value) | Self::Tagged(_, value) => {
                        value.syntax()
                    }
                    #[rustfmt::skip]
                    Self::Any | Self::Untyped | Self::Typed(_) | Self::Unit | Self::Bool | Self::Int(..)
                    | Self::Index | Self::WideInt | Self::F32 | Self::F64 | Self::Str | Self::SymbolName
                    | Self::SymbolRef | Self::AffineMap | Self::BareAffineMap | Self::IntegerSet
                    | Self::Type | Self::DialectType(_) | Self::QualifiedType(_) | Self::DialectAttr(_)
                    | Self::Enum(..) | Self::EnumAttr(..) | Self::Either(..) | Self::Dense(_)
                    | Self::Tensor(..) | Self::Array(_) | Self::Flag | Self::Foreign(_) => None,
                }
            }
        }
    }
}

plain! {
    /// How an integer treats its top bit.
    pub enum Sign {
        /// `i32`
        Signless,
        /// `si32`
        Signed,
        /// `ui32`
        Unsigned,
        /// `ui64`, which Rust sees as `usize`
        Size,
        /// `i32`, for C++'s `int32_t`, whose text has that range
        CppSigned,
        /// `i32`, for a property of C++'s `uint32_t`, which Rust and formats see as unsigned
        CppUnsigned,
    }

    /// How the value of a bit enum is written. A case of any other enum is a word if it can be, and else a string.
    pub enum Spelling {
        /// Its cases, with separators between them. This is how an `EnumAttr` shows it.
        Joined,
        /// A word if it is one case, and else a string. This is how properties show a quoted enum.
        Word,
        /// A word if it is one bit, and else a string. This is how an op's format shows an attribute.
        Bit,
    }
}

impl Storage {
    /// Whether a parser can tell that no value is written.
    pub fn has_optional_parser(&self) -> bool {
        !matches!(self, Self::Foreign(_) | Self::Hooked(..))
    }

    /// [`Self::syntax`], as the hook that is asked for.
    pub fn hook(&self) -> Option<HookId> {
        self.syntax()?.hook()
    }

    /// Whether it has a value that is zero, false or empty.
    pub fn has_zero(&self) -> bool {
        match self {
            Self::Enum(of, _) => of.is_valid(0),
            _ => {
                self.is_scalar()
                    || matches!(
                        self,
                        Self::WideInt | Self::Str | Self::List(_) | Self::Dense(_) | Self::Bracketed(_)
                    )
            }
        }
    }
}

#[expect(clippy::derivable_impls, reason = "the declaration serves the runtime too")]
impl Default for Storage {
    fn default() -> Self {
        Self::Any
    }
}
