//! The classes that `isa<>` asks for.

use easy_ext::ext;

use super::{Halt, Outcome, Val};
use crate::ods::{BuiltinClass as B, Class, DialectDef, ParametricDef, declares};
use crate::{Attr, AttrKind, Context, LocKind, Opaque, Type, TypeKind};

#[ext(Members)]
pub(super) impl Class {
    fn has(self, ctx: &Context, value: &Val) -> Outcome<bool> {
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
            (Self::Builtin(B::OpResult), Val::Value(value)) => Ok(value.defining_op(ctx).is_some()),
            (Self::Builtin(B::BlockArgument), Val::Value(value)) => Ok(value.defining_op(ctx).is_none()),
            _ => Ok(false),
        }
    }

    fn has_type(self, ctx: &Context, ty: Type) -> Outcome<bool> {
        use TypeKind as Kind;
        Ok(match (self, ty.kind(ctx)) {
            (Self::Builtin(B::OpaqueType), Kind::Opaque(text)) => !ctx.has_dialect(text.dialect.as_str(ctx)),
            (_, Kind::Opaque(text)) => return self.has_text(ctx, text, false),
            (_, Kind::Dialect(instance)) => self.has_def(instance.def),
            (Self::Builtin(B::Integer), Kind::Integer { .. })
            | (Self::Builtin(B::Float), Kind::Float(_))
            | (Self::Builtin(B::Complex), Kind::Complex(_))
            | (Self::Builtin(B::Tuple), Kind::Tuple(_))
            | (Self::Builtin(B::Function), Kind::Function { .. })
            | (Self::Builtin(B::Vector) | Self::Builtin(B::ValueSemantics), Kind::Vector { .. })
            | (Self::Builtin(B::RankedTensor), Kind::Tensor { .. })
            | (Self::Builtin(B::UnrankedTensor), Kind::UnrankedTensor { .. })
            | (Self::Builtin(B::MemRef), Kind::MemRef { .. })
            | (Self::Builtin(B::UnrankedMemRef), Kind::UnrankedMemRef { .. }) => true,
            (Self::Builtin(B::FixedVector), Kind::Vector { scalable, .. }) => !scalable.contains(&true),
            (Self::Builtin(B::ScalableVector), Kind::Vector { scalable, .. }) => scalable.contains(&true),
            (Self::Builtin(B::Tensor) | Self::Builtin(B::ValueSemantics), _) => ty.is_tensor(ctx),
            (Self::Builtin(B::AnyMemRef) | Self::Builtin(B::PointerLike), _) => ty.is_memref(ctx),
            (Self::Builtin(B::Shaped), _) => ty.is_shaped(ctx),
            (Self::Builtin(B::VectorElement), _) => ty.is_vector_element(ctx),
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
            (Self::Builtin(B::TypedAttr) | Self::Builtin(B::OpaqueAttr), Kind::Opaque { text, .. })
                if !ctx.has_dialect(text.dialect.as_str(ctx)) =>
            {
                true
            }
            (_, Kind::Opaque { text, .. }) => return self.has_text(ctx, text, true),
            (Self::Builtin(B::TypedAttr), _) if attr.ty(ctx).is_some() => true,
            (_, Kind::Dialect(instance)) => self.has_def(instance.def),
            (Self::Builtin(B::UnitAttr), Kind::Unit)
            | (Self::Builtin(B::BoolAttr), Kind::Integer { ty: Type::I1, .. })
            | (Self::Builtin(B::IntegerAttr), Kind::Integer { .. })
            | (Self::Builtin(B::FloatAttr), Kind::Float(_))
            | (Self::Builtin(B::StringAttr), Kind::String { .. })
            | (Self::Builtin(B::TypeAttr), Kind::Type(_))
            | (Self::Builtin(B::ArrayAttr), Kind::Array(_))
            | (Self::Builtin(B::DictionaryAttr), Kind::Dictionary(_))
            | (Self::Builtin(B::SymbolRefAttr), Kind::SymbolRef { .. })
            | (Self::Builtin(B::AffineMapAttr) | Self::Builtin(B::LayoutAttr), Kind::AffineMap(_))
            | (Self::Builtin(B::IntegerSetAttr), Kind::IntegerSet(_))
            | (Self::Builtin(B::StridedAttr) | Self::Builtin(B::LayoutAttr), Kind::Strided { .. })
            | (Self::Builtin(B::DenseArray), Kind::DenseArray(_))
            | (Self::Builtin(B::DenseElements) | Self::Builtin(B::DenseNumbers), Kind::DenseElements(_))
            | (Self::Builtin(B::DenseElements) | Self::Builtin(B::DenseStrings), Kind::DenseStrings { .. })
            | (Self::Builtin(B::DenseResource), Kind::DenseResource { .. })
            | (Self::Builtin(B::SparseElements), Kind::SparseElements { .. })
            | (Self::Builtin(B::DistinctAttr), Kind::Distinct { .. })
            | (Self::Builtin(B::Location), Kind::Loc(_))
            | (Self::Builtin(B::UnknownLoc), Kind::Loc(LocKind::Unknown))
            | (Self::Builtin(B::FileLoc), Kind::Loc(LocKind::File(_)))
            | (Self::Builtin(B::NameLoc), Kind::Loc(LocKind::Name { .. }))
            | (Self::Builtin(B::CallSiteLoc), Kind::Loc(LocKind::CallSite { .. }))
            | (Self::Builtin(B::FusedLoc), Kind::Loc(LocKind::Fused { .. })) => true,
            (Self::Builtin(B::FlatSymbolRefAttr), Kind::SymbolRef { nested, .. }) => nested.is_empty(),
            (Self::Builtin(B::DenseArrayOf(ty)), Kind::DenseArray(array)) => {
                array.element_type() == ty.into()
            }
            (Self::Builtin(B::DenseIntegers), Kind::DenseElements(dense)) => {
                element(dense.ty()).integer_storage(ctx).is_some()
            }
            (Self::Builtin(B::DenseFloats), Kind::DenseElements(dense)) => element(dense.ty()).is_float(ctx),
            (Self::Builtin(B::Splat), Kind::DenseElements(dense)) => dense.is_splat(ctx),
            (Self::Builtin(B::Splat), Kind::DenseStrings { values, .. }) => values.len() == 1,
            (Self::Builtin(B::Elements), _) => attr.is_elements(ctx),
            _ => false,
        })
    }

    /// The interface or trait by which a dialect's types and attributes can be of this class.
    fn mark(self) -> Option<&'static str> {
        Some(match self {
            Self::Interface(name) | Self::Trait(name) => name,
            Self::Builtin(B::Float) => "FloatType",
            Self::Builtin(B::Shaped) => "ShapedType",
            Self::Builtin(B::VectorElement) => "VectorElementTypeInterface",
            Self::Builtin(B::MemRefElement) => "MemRefElementTypeInterface",
            Self::Builtin(B::PointerLike) => "PtrLikeTypeInterface",
            Self::Builtin(B::ValueSemantics) => "ValueSemantics",
            Self::Builtin(B::LayoutAttr) => "MemRefLayoutAttrInterface",
            Self::Builtin(B::Elements) => "ElementsAttr",
            Self::Builtin(B::Location) => "IsLocation",
            Self::Builtin(B::TypedAttr) => "TypedAttr",
            _ => return None,
        })
    }

    fn has_def(self, def: &ParametricDef) -> bool {
        match (self, self.mark()) {
            (Self::Def(_, cpp_name), _) => def.cpp_name == cpp_name,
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
            (None, Self::Def(own, _)) if own == dialect && !ctx.dialects().iter().any(reads_all) => {
                Err(Halt::Unknown)
            }
            (None, _) if self.mark().is_some() && ctx.has_dialect(dialect) => Err(Halt::Unknown),
            (None, _) => Ok(false),
        }
    }
}
