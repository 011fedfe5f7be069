//! The classes that `isa<>` asks for.

use super::{Halt, Outcome, Val};
use crate::interfaces::declares;
use crate::ods::{DialectDef, Flags, ParametricDef};
use crate::{Attr, AttrKind, Context, LocKind, Opaque, Type, TypeKind};

/// A class of types, attributes, values or ops.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the builtin ones are named after their C++ classes")]
pub enum Class {
    /// The generated type or attribute with this dialect and this qualified C++ class.
    Def(&'static [&'static str; 2]),
    /// The op with this name.
    Op(&'static str),
    /// The ops that have these traits.
    Flag(Flags),
    /// What implements the interface with this C++ name.
    Interface(&'static str),
    /// The same, in a dialect whose C++ may attach the interface to what does not declare it.
    OpenInterface(&'static str),
    /// The types and attributes that have the trait with this C++ name.
    Trait(&'static str),

    BlockArgument,
    OpResult,

    Integer,
    Float,
    Complex,
    Tuple,
    Function,
    Vector,
    FixedVector,
    ScalableVector,
    Tensor,
    RankedTensor,
    UnrankedTensor,
    AnyMemRef,
    MemRef,
    UnrankedMemRef,
    Shaped,
    OpaqueType,
    VectorElement,
    MemRefElement,
    PointerLike,
    ValueSemantics,

    UnitAttr,
    BoolAttr,
    IntegerAttr,
    FloatAttr,
    StringAttr,
    TypeAttr,
    ArrayAttr,
    DictionaryAttr,
    SymbolRefAttr,
    FlatSymbolRefAttr,
    AffineMapAttr,
    IntegerSetAttr,
    StridedAttr,
    LayoutAttr,
    DenseArray,
    DenseArrayOf(Type),
    Elements,
    DenseElements,
    DenseNumbers,
    DenseIntegers,
    DenseFloats,
    DenseStrings,
    Splat,
    DenseResource,
    SparseElements,
    DistinctAttr,
    Location,
    UnknownLoc,
    FusedLoc,
    FileLoc,
    NameLoc,
    CallSiteLoc,
    /// Has no members: such a location holds a C++ pointer.
    OpaqueLoc,
    TypedAttr,
    OpaqueAttr,
}

impl Class {
    pub(super) fn has(self, ctx: &Context, value: &Val) -> Outcome<bool> {
        match (self, value) {
            (Self::OpenInterface(name), _) => match Self::Interface(name).has(ctx, value)? {
                false if !matches!(value, Val::Null) => Err(Halt::Unknown),
                truth => Ok(truth),
            },
            (_, &Val::Type(ty)) => self.has_type(ctx, ty),
            // A parameter or an element that is a type is kept in an attribute.
            (_, &Val::Attr(attr)) => match (self.has_attr(ctx, attr)?, attr.as_type(ctx)) {
                (false, Some(ty)) => self.has_type(ctx, ty),
                (truth, _) => Ok(truth),
            },
            (Self::Op(name), Val::Op(op)) => Ok(op.name(ctx) == name),
            (Self::Flag(flags), Val::Op(op)) => Ok(op.has_flag(ctx, flags)),
            (Self::Interface(name), Val::Op(op)) => Ok(op.implements(ctx, name)),
            (Self::OpResult, Val::Value(value)) => Ok(value.defining_op(ctx).is_some()),
            (Self::BlockArgument, Val::Value(value)) => Ok(value.defining_op(ctx).is_none()),
            _ => Ok(false),
        }
    }

    fn has_type(self, ctx: &Context, ty: Type) -> Outcome<bool> {
        use TypeKind as Kind;
        Ok(match (self, ty.kind(ctx)) {
            (Self::OpaqueType, Kind::Opaque(text)) => !ctx.has_dialect(text.dialect.as_str(ctx)),
            (_, Kind::Opaque(text)) => return self.has_text(ctx, text, false),
            (_, Kind::Dialect(instance)) => self.has_def(instance.def),
            (Self::Integer, Kind::Integer { .. })
            | (Self::Float, Kind::Float(_))
            | (Self::Complex, Kind::Complex(_))
            | (Self::Tuple, Kind::Tuple(_))
            | (Self::Function, Kind::Function { .. })
            | (Self::Vector | Self::ValueSemantics, Kind::Vector { .. })
            | (Self::RankedTensor, Kind::Tensor { .. })
            | (Self::UnrankedTensor, Kind::UnrankedTensor { .. })
            | (Self::MemRef, Kind::MemRef { .. })
            | (Self::UnrankedMemRef, Kind::UnrankedMemRef { .. }) => true,
            (Self::FixedVector, Kind::Vector { scalable, .. }) => !scalable.contains(&true),
            (Self::ScalableVector, Kind::Vector { scalable, .. }) => scalable.contains(&true),
            (Self::Tensor | Self::ValueSemantics, _) => ty.is_tensor(ctx),
            (Self::AnyMemRef | Self::PointerLike, _) => ty.is_memref(ctx),
            (Self::Shaped, _) => ty.is_shaped(ctx),
            (Self::VectorElement, _) => ty.is_vector_element(ctx),
            // The bufferization dialect lends these interfaces to builtin types.
            (Self::Interface(name), _) if name.ends_with("TensorLikeType") => ty.is_tensor(ctx),
            (Self::Interface(name), _) if name.ends_with("BufferLikeType") => ty.is_memref(ctx),
            _ => false,
        })
    }

    fn has_attr(self, ctx: &Context, attr: Attr) -> Outcome<bool> {
        use AttrKind as Kind;
        let element = |ty: Type| ty.element_type_or_self(ctx);
        Ok(match (self, attr.kind(ctx)) {
            (Self::TypedAttr | Self::OpaqueAttr, Kind::Opaque { text, .. })
                if !ctx.has_dialect(text.dialect.as_str(ctx)) =>
            {
                true
            }
            (_, Kind::Opaque { text, .. }) => return self.has_text(ctx, text, true),
            (Self::TypedAttr, _) if attr.ty(ctx).is_some() => true,
            (_, Kind::Dialect(instance)) => self.has_def(instance.def),
            (Self::UnitAttr, Kind::Unit)
            | (Self::BoolAttr, Kind::Integer { ty: Type::I1, .. })
            | (Self::IntegerAttr, Kind::Integer { .. })
            | (Self::FloatAttr, Kind::Float(_))
            | (Self::StringAttr, Kind::String { .. })
            | (Self::TypeAttr, Kind::Type(_))
            | (Self::ArrayAttr, Kind::Array(_))
            | (Self::DictionaryAttr, Kind::Dictionary(_))
            | (Self::SymbolRefAttr, Kind::SymbolRef { .. })
            | (Self::AffineMapAttr | Self::LayoutAttr, Kind::AffineMap(_))
            | (Self::IntegerSetAttr, Kind::IntegerSet(_))
            | (Self::StridedAttr | Self::LayoutAttr, Kind::Strided { .. })
            | (Self::DenseArray, Kind::DenseArray(_))
            | (Self::DenseElements | Self::DenseNumbers, Kind::DenseElements(_))
            | (Self::DenseElements | Self::DenseStrings, Kind::DenseStrings { .. })
            | (Self::DenseResource, Kind::DenseResource { .. })
            | (Self::SparseElements, Kind::SparseElements { .. })
            | (Self::DistinctAttr, Kind::Distinct { .. })
            | (Self::Location, Kind::Loc(_))
            | (Self::UnknownLoc, Kind::Loc(LocKind::Unknown))
            | (Self::FileLoc, Kind::Loc(LocKind::File(_)))
            | (Self::NameLoc, Kind::Loc(LocKind::Name { .. }))
            | (Self::CallSiteLoc, Kind::Loc(LocKind::CallSite { .. }))
            | (Self::FusedLoc, Kind::Loc(LocKind::Fused { .. })) => true,
            (Self::FlatSymbolRefAttr, Kind::SymbolRef { nested, .. }) => nested.is_empty(),
            (Self::DenseArrayOf(ty), Kind::DenseArray(array)) => array.element_type() == ty,
            (Self::DenseIntegers, Kind::DenseElements(dense)) => {
                element(dense.ty()).integer_storage(ctx).is_some()
            }
            (Self::DenseFloats, Kind::DenseElements(dense)) => element(dense.ty()).is_float(ctx),
            (Self::Splat, Kind::DenseElements(dense)) => dense.is_splat(ctx),
            (Self::Splat, Kind::DenseStrings { values, .. }) => values.len() == 1,
            (Self::Elements, _) => attr.is_elements(ctx),
            _ => false,
        })
    }

    /// The interface or trait by which a dialect's types and attributes can be of this class.
    fn mark(self) -> Option<&'static str> {
        Some(match self {
            Self::Interface(name) | Self::Trait(name) => name,
            Self::Float => "FloatType",
            Self::Shaped => "ShapedType",
            Self::VectorElement => "VectorElementTypeInterface",
            Self::MemRefElement => "MemRefElementTypeInterface",
            Self::PointerLike => "PtrLikeTypeInterface",
            Self::ValueSemantics => "ValueSemantics",
            Self::LayoutAttr => "MemRefLayoutAttrInterface",
            Self::Elements => "ElementsAttr",
            Self::Location => "IsLocation",
            Self::TypedAttr => "TypedAttr",
            _ => return None,
        })
    }

    fn has_def(self, def: &ParametricDef) -> bool {
        match (self, self.mark()) {
            (Self::Def([_, cpp_name]), _) => def.cpp_name == *cpp_name,
            (_, Some(mark)) => {
                declares(def.interfaces, mark)
                    || def.traits.iter().any(|it| it.rsplit("::").next() == Some(mark))
            }
            _ => false,
        }
    }

    /// A type or attribute that is kept as text is of its definition's classes, if it has a definition.
    fn has_text(self, ctx: &Context, text: &Opaque, is_attr: bool) -> Outcome<bool> {
        let dialect = text.dialect.as_str(ctx);
        let name = format!("{dialect}.{}", text.mnemonic(ctx));
        let def = if is_attr { ctx.attr_def(&name) } else { ctx.type_def(&name) };
        // A dialect that reads all of its own has no other spelling for them, and its hooks count on that.
        let reads_all = |it: &&DialectDef| {
            it.name == dialect && !if is_attr { it.keeps_unknown_attrs } else { it.keeps_unknown_types }
        };
        match (def, self) {
            (Some(def), _) => Ok(self.has_def(def)),
            (None, Self::Def([own, _])) if *own == dialect && !ctx.dialects().iter().any(reads_all) => {
                Err(Halt::Unknown)
            }
            (None, _) if self.mark().is_some() && ctx.has_dialect(dialect) => Err(Halt::Unknown),
            (None, _) => Ok(false),
        }
    }
}
