//! How the values of attributes, properties and parameters are kept, written and seen from Rust.

use super::{EnumRef, Expr, HookId};

/// The model of `odsgen_ir::ods::Storage`, whose variants these follow.
#[derive(Debug, Clone, Default)]
pub enum Storage {
    /// Any attribute, written in full.
    #[default]
    Any,
    /// Any attribute, written without a type.
    Untyped,
    /// An attribute of the type that this builds, which is not written.
    Typed(Expr),
    /// A unit attribute, whose presence is the value.
    Unit,
    /// `true` or `false`.
    Bool,
    /// An integer of this width, which is at most 64.
    Int(u32, Sign),
    /// An integer of type `index`.
    Index,
    /// An integer of any width, written without a type.
    WideInt,
    /// A 32-bit float.
    F32,
    /// A 64-bit float.
    F64,
    /// A string.
    Str,
    /// A string that is written `@name`.
    SymbolName,
    /// A reference to a symbol of the nearest table.
    SymbolRef,
    /// An affine map attribute.
    AffineMap,
    /// An affine map that is written without `affine_map<>`.
    BareAffineMap,
    /// An integer set attribute.
    IntegerSet,
    /// Any type.
    Type,
    /// A type that a `TypeDef` defines. An op's `TypeAttr` is `qualified`; all others are written stripped.
    DialectType {
        /// The definition.
        def: DefRef,
        /// Whether it is written in full.
        qualified: bool,
    },
    /// An attribute that an `AttrDef` defines.
    DialectAttr(DefRef),
    /// An enum that is kept as an integer.
    Enum(EnumRef, Spelling),
    /// An enum that is kept in an `EnumAttr`, with the text that stands before and after the case.
    EnumAttr(EnumRef, DefRef, [String; 2]),
    /// A property that is kept in the first way, and may be given in the second.
    Either(Box<Storage>, Box<Storage>),
    /// A property that is written as a keyword and its value in angle brackets.
    Tagged(String, Box<Storage>),
    /// A dense array of scalars.
    Dense(Box<Storage>),
    /// Dense elements in this shape, which Rust sees as one flat array.
    Tensor(Box<Storage>, Vec<i64>),
    /// An array attribute.
    Array(Box<Storage>),
    /// An array property, whose bare elements stand in square brackets.
    Bracketed(Box<Storage>),
    /// An array parameter, whose bare elements stand in no brackets.
    List(Box<Storage>),
    /// A unit property.
    Flag,
    /// An optional property.
    Optional {
        /// The value, if there is one.
        value: Box<Storage>,
        /// Whether the value is written in `some<>`.
        wrapped: bool,
    },
    /// A parameter whose syntax is a `ParameterSyntax` hook.
    Hooked(Box<Storage>, HookId),
    /// A C++ type that only its dialect knows, with the Rust type that the options give for it.
    Foreign(Option<String>),
}

/// How an integer type treats its top bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    /// `i32`
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
    /// `ui64`, which Rust sees as `usize`
    Size,
}

/// How the value of an enum is written. The three differ only for bit enums.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Its cases, with separators between them.
    Joined,
    /// One word if it is one case, and else a string.
    Word,
    /// One word if it is one bit, and else a string.
    Bit,
}

/// A `TypeDef` or `AttrDef` of this dialect or of another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DefRef {
    /// Its dialect.
    pub dialect: String,
    /// Its mnemonic, or nothing.
    pub mnemonic: String,
    /// The path of its handle; a bare name if it is generated here, and `None` if it cannot be reached.
    pub handle: Option<String>,
}

impl Storage {
    /// Whether it is a unit attribute or unit property, which as an anchor is not written.
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Unit | Self::Flag)
    }

    /// Whether it is an optional property, whose Rust type is an `Option` already.
    pub fn is_optional_property(&self) -> bool {
        matches!(self, Self::Optional { .. })
    }

    /// Whether a parser can tell that no value is written.
    pub fn has_optional_parser(&self) -> bool {
        !matches!(self, Self::Foreign(_) | Self::Hooked(..))
    }

    /// The hook of its syntax or of its elements', if there is one.
    pub fn hook(&self) -> Option<HookId> {
        match self {
            Self::Hooked(_, hook) => Some(*hook),
            Self::Bracketed(value) | Self::List(value) | Self::Optional { value, .. } => value.hook(),
            _ => None,
        }
    }

    /// Whether a list of these is kept as a dense array, and so reads as a slice.
    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool | Self::Int(..) | Self::F32 | Self::F64)
    }

    /// Whether it has a value that is zero, false or empty.
    pub(crate) fn has_zero(&self) -> bool {
        match self {
            Self::Enum(of, _) => of.has_zero,
            _ => self.is_scalar() || matches!(self, Self::WideInt | Self::Str | Self::List(_)),
        }
    }
}
