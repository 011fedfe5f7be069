//! Types: the [`Type`] handle, what it stands for, and how to make and query one.
//!
//! Constructors trust their arguments. The parser calls [`Type::check`], and so can anyone else.

mod float_format;
mod instance;
mod shaped;

use odsgen_schema::CommonType;
use smallvec::SmallVec;

pub use float_format::FloatFormat;
pub(crate) use float_format::{Layout, Specials};
pub use instance::{Instance, Opaque};
pub use shaped::{DYNAMIC, Shape};

use crate::intern::interned_handle;
use crate::{Attr, Context};

interned_handle! {
    /// An interned type. Two types are equal exactly when their handles are.
    Type
}

/// A list of types, inline while it is short.
pub type TypeList = SmallVec<[Type; 4]>;

/// Whether an integer type says how to read its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant's syntax shows its fields")]
pub enum TypeKind {
    /// `i32`, `si8`, `ui64`
    Integer { width: u32, signedness: Signedness },
    /// `index`
    Index,
    /// `none`
    None,
    /// `f32`, `bf16`, `f8E4M3FN`
    Float(FloatFormat),
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(TypeList),
    /// `(inputs) -> results`
    Function { inputs: TypeList, results: TypeList },
    /// `vector<2x[4]xf32>`, with one `scalable` flag for each dimension.
    Vector { shape: Shape, scalable: SmallVec<[bool; 8]>, element: Type },
    /// `tensor<2x?xf32, encoding>`
    Tensor { shape: Shape, element: Type, encoding: Option<Attr> },
    /// `tensor<*xf32>`
    UnrankedTensor { element: Type },
    /// `memref<2x?xf32, layout, memory_space>`. The identity layout and the default space are `None`.
    MemRef { shape: Shape, element: Type, layout: Option<Attr>, memory_space: Option<Attr> },
    /// `memref<*xf32, memory_space>`
    UnrankedMemRef { element: Type, memory_space: Option<Attr> },
    /// A type that a registered dialect defines.
    Dialect(Instance),
    /// A type known only by its text.
    Opaque(Opaque),
}

const SIGNEDNESSES: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
const COMMON_WIDTHS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const INTEGER_COUNT: usize = SIGNEDNESSES.len() * COMMON_WIDTHS.len();

/// The types that every context starts with, in the order that the constants of [`Type`] count on.
pub(crate) fn predefined() -> impl Iterator<Item = TypeKind> {
    let integers = |signedness| COMMON_WIDTHS.map(|width| TypeKind::Integer { width, signedness });
    let floats = FloatFormat::ALL.iter().copied().map(TypeKind::Float);
    SIGNEDNESSES.into_iter().flat_map(integers).chain([TypeKind::Index, TypeKind::None]).chain(floats)
}

macro_rules! integer_constants {
    ($($signedness:ident: $($name:ident $width:literal),*;)*) => {$($(
        #[doc = concat!(stringify!($signedness), " integers of width ", $width, ".")]
        pub const $name: Type = Type::common_integer($width, Signedness::$signedness).unwrap();
    )*)*};
}

impl From<CommonType> for Type {
    #[inline]
    fn from(ty: CommonType) -> Self {
        Self::from_index(ty as usize)
    }
}

impl Type {
    integer_constants! {
        Signless: I1 1, I2 2, I4 4, I8 8, I16 16, I32 32, I64 64, I128 128;
        Signed: SI1 1, SI2 2, SI4 4, SI8 8, SI16 16, SI32 32, SI64 64, SI128 128;
        Unsigned: UI1 1, UI2 2, UI4 4, UI8 8, UI16 16, UI32 32, UI64 64, UI128 128;
    }
    /// `index`
    pub const INDEX: Type = Type::from_index(INTEGER_COUNT);
    /// `none`
    pub const NONE: Type = Type::from_index(INTEGER_COUNT + 1);
    /// The width of the widest integer type.
    pub const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

    const fn common_integer(width: u32, signedness: Signedness) -> Option<Type> {
        if !width.is_power_of_two() || width > 128 {
            return None;
        }
        Some(Type::from_index(signedness as usize * COMMON_WIDTHS.len() + width.ilog2() as usize))
    }

    /// Interns `kind`. A memref's identity layout and memory space 0 are dropped, as in MLIR.
    pub fn get(ctx: &Context, mut kind: TypeKind) -> Type {
        shaped::drop_defaults(ctx, &mut kind);
        Type::at(ctx, ctx.interner.types.intern(kind))
    }

    /// The one with this [`Self::index`].
    #[inline]
    pub(crate) fn at(ctx: &Context, index: usize) -> Type {
        Type::owned(ctx.interner.types.owner_at(ctx, index), index)
    }

    /// What this type is.
    #[inline]
    pub fn kind(self, ctx: &Context) -> &TypeKind {
        &ctx.interner.types[self.index_in(ctx)]
    }

    /// The signless integer type of `width` bits.
    pub fn int(ctx: &Context, width: u32) -> Type {
        Type::integer(ctx, width, Signedness::Signless)
    }

    /// An integer type.
    pub fn integer(ctx: &Context, width: u32, signedness: Signedness) -> Type {
        Type::common_integer(width, signedness)
            .unwrap_or_else(|| Type::get(ctx, TypeKind::Integer { width, signedness }))
    }

    /// The type of floats in `format`.
    pub const fn float(format: FloatFormat) -> Type {
        Type::from_index(INTEGER_COUNT + 2 + format as usize)
    }

    /// `complex<element>`
    pub fn complex(ctx: &Context, element: impl Into<Type>) -> Type {
        let element = element.into();
        Type::get(ctx, TypeKind::Complex(element))
    }

    /// `tuple<types>`
    pub fn tuple(ctx: &Context, types: &[Type]) -> Type {
        Type::get(ctx, TypeKind::Tuple(TypeList::from_slice(types)))
    }

    /// `(inputs) -> results`
    pub fn function(ctx: &Context, inputs: &[Type], results: &[Type]) -> Type {
        let (inputs, results) = (TypeList::from_slice(inputs), TypeList::from_slice(results));
        Type::get(ctx, TypeKind::Function { inputs, results })
    }

    /// The width and signedness of an integer type. `index` is not one.
    pub fn as_integer(self, ctx: &Context) -> Option<(u32, Signedness)> {
        match *self.kind(ctx) {
            TypeKind::Integer { width, signedness } => Some((width, signedness)),
            _ => None,
        }
    }

    /// How the values of an integer or index type are kept: an index has 64 signless bits.
    pub fn integer_storage(self, ctx: &Context) -> Option<(u32, Signedness)> {
        if self == Type::INDEX { Some((64, Signedness::Signless)) } else { self.as_integer(ctx) }
    }

    /// The format of a float type.
    pub fn as_float(self, ctx: &Context) -> Option<FloatFormat> {
        match *self.kind(ctx) {
            TypeKind::Float(format) => Some(format),
            _ => None,
        }
    }

    /// The type of the parts of a complex type.
    pub fn as_complex(self, ctx: &Context) -> Option<Type> {
        match *self.kind(ctx) {
            TypeKind::Complex(part) => Some(part),
            _ => None,
        }
    }

    /// The members of a tuple type.
    pub fn as_tuple(self, ctx: &Context) -> Option<&[Type]> {
        match self.kind(ctx) {
            TypeKind::Tuple(types) => Some(types),
            _ => None,
        }
    }

    /// The inputs and results of a function type.
    pub fn as_function(self, ctx: &Context) -> Option<(&[Type], &[Type])> {
        match self.kind(ctx) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The definition and parameters of a registered dialect's type.
    pub fn as_instance(self, ctx: &Context) -> Option<&Instance> {
        match self.kind(ctx) {
            TypeKind::Dialect(instance) => Some(instance),
            _ => None,
        }
    }

    /// The text of a type that is known by nothing else.
    pub fn as_opaque(self, ctx: &Context) -> Option<&Opaque> {
        match self.kind(ctx) {
            TypeKind::Opaque(opaque) => Some(opaque),
            _ => None,
        }
    }

    /// Whether this is an integer type of any signedness.
    pub fn is_integer(self, ctx: &Context) -> bool {
        self.as_integer(ctx).is_some()
    }

    /// Whether this is a signless integer type.
    pub fn is_signless_integer(self, ctx: &Context) -> bool {
        matches!(self.as_integer(ctx), Some((_, Signedness::Signless)))
    }

    /// Whether this is a float type.
    pub fn is_float(self, ctx: &Context) -> bool {
        self.as_float(ctx).is_some()
    }

    /// Whether this is an integer, index or float type.
    pub fn is_scalar(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_))
    }

    /// The number of bits of an integer or float type.
    pub fn bit_width(self, ctx: &Context) -> Option<u32> {
        match *self.kind(ctx) {
            TypeKind::Integer { width, .. } => Some(width),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_common_types_are_the_predefined_ones() {
        let ctx = Context::new();
        assert_eq!(CommonType::ALL.len(), predefined().count());
        for &common in CommonType::ALL {
            assert_eq!(Type::from(common).display(&ctx).to_string(), common.name());
        }
    }
}
