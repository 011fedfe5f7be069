//! The members of MLIR's own classes.

use super::Val;
use crate::ods::BuiltinClass as B;
use crate::{AttrKind as A, Context, LocKind, Type, TypeKind as T};

/// Whether a class has something that is no type or attribute of a dialect.
pub(super) fn has(class: B, ctx: &Context, value: &Val) -> bool {
    let ty = if let Val::Type(ty) = *value { Some(ty) } else { None };
    let is = |test: fn(Type, &Context) -> bool| ty.is_some_and(|ty| test(ty, ctx));
    let (ty, attr) = (ty.map(|ty| ty.kind(ctx)), value.as_attr().map(|attr| attr.kind(ctx)));
    let dense = if let Some(A::DenseElements(dense)) = attr { Some(dense) } else { None };
    let element = || dense.map(|dense| dense.ty().element_type_or_self(ctx));
    match class {
        B::BlockArgument => matches!(value, Val::Value(value) if value.defining_op(ctx).is_none()),
        B::OpResult => matches!(value, Val::Value(value) if value.defining_op(ctx).is_some()),

        B::Integer => matches!(ty, Some(T::Integer { .. })),
        B::Float => is(Type::is_float),
        B::Complex => matches!(ty, Some(T::Complex(_))),
        B::Tuple => matches!(ty, Some(T::Tuple(_))),
        B::Function => matches!(ty, Some(T::Function { .. })),
        B::Vector => is(Type::is_vector),
        B::FixedVector => matches!(ty, Some(T::Vector { scalable, .. }) if !scalable.contains(&true)),
        B::ScalableVector => matches!(ty, Some(T::Vector { scalable, .. }) if scalable.contains(&true)),
        B::Tensor => is(Type::is_tensor),
        B::RankedTensor => matches!(ty, Some(T::Tensor { .. })),
        B::UnrankedTensor => matches!(ty, Some(T::UnrankedTensor { .. })),
        B::AnyMemRef | B::PointerLike => is(Type::is_memref),
        B::MemRef => matches!(ty, Some(T::MemRef { .. })),
        B::UnrankedMemRef => matches!(ty, Some(T::UnrankedMemRef { .. })),
        B::Shaped => is(Type::is_shaped),
        B::VectorElement => is(Type::is_vector_element),
        B::ValueSemantics => is(Type::is_vector) || is(Type::is_tensor),

        B::UnitAttr => matches!(attr, Some(A::Unit)),
        B::BoolAttr => matches!(attr, Some(A::Integer { ty: Type::I1, .. })),
        B::IntegerAttr => matches!(attr, Some(A::Integer { .. })),
        B::FloatAttr => matches!(attr, Some(A::Float(_))),
        B::StringAttr => matches!(attr, Some(A::String { .. })),
        B::TypeAttr => matches!(attr, Some(A::Type(_))),
        B::ArrayAttr => matches!(attr, Some(A::Array(_))),
        B::DictionaryAttr => matches!(attr, Some(A::Dictionary(_))),
        B::SymbolRefAttr => matches!(attr, Some(A::SymbolRef { .. })),
        B::FlatSymbolRefAttr => matches!(attr, Some(A::SymbolRef { nested, .. }) if nested.is_empty()),
        B::AffineMapAttr => matches!(attr, Some(A::AffineMap(_))),
        B::IntegerSetAttr => matches!(attr, Some(A::IntegerSet(_))),
        B::StridedAttr => matches!(attr, Some(A::Strided { .. })),
        B::LayoutAttr => matches!(attr, Some(A::AffineMap(_) | A::Strided { .. })),
        B::DenseArray => matches!(attr, Some(A::DenseArray(_))),
        B::DenseArrayOf(of) => {
            matches!(attr, Some(A::DenseArray(array)) if array.element_type() == of.into())
        }
        B::Elements => value.as_attr().is_some_and(|attr| attr.is_elements(ctx)),
        B::DenseElements => matches!(attr, Some(A::DenseElements(_) | A::DenseStrings { .. })),
        B::DenseNumbers => dense.is_some(),
        B::DenseIntegers => element().is_some_and(|ty| ty.integer_storage(ctx).is_some()),
        B::DenseFloats => element().is_some_and(|ty| ty.is_float(ctx)),
        B::DenseStrings => matches!(attr, Some(A::DenseStrings { .. })),
        B::Splat => {
            dense.is_some_and(|dense| dense.is_splat(ctx))
                || matches!(attr, Some(A::DenseStrings { values, .. }) if values.len() == 1)
        }
        B::DenseResource => matches!(attr, Some(A::DenseResource { .. })),
        B::SparseElements => matches!(attr, Some(A::SparseElements { .. })),
        B::DistinctAttr => matches!(attr, Some(A::Distinct { .. })),
        B::Location => matches!(attr, Some(A::Loc(_))),
        B::UnknownLoc => matches!(attr, Some(A::Loc(LocKind::Unknown))),
        B::FusedLoc => matches!(attr, Some(A::Loc(LocKind::Fused { .. }))),
        B::FileLoc => matches!(attr, Some(A::Loc(LocKind::File(_)))),
        B::NameLoc => matches!(attr, Some(A::Loc(LocKind::Name { .. }))),
        B::CallSiteLoc => matches!(attr, Some(A::Loc(LocKind::CallSite { .. }))),
        B::TypedAttr => value.as_attr().is_some_and(|attr| attr.ty(ctx).is_some()),

        B::MemRefElement | B::OpaqueType | B::OpaqueAttr | B::OpaqueLoc => false,
    }
}

/// The interface or trait by which a dialect's types and attributes can be of a class.
#[rustfmt::skip]
pub(super) fn mark(class: B) -> Option<&'static str> {
    match class {
        B::Float => Some("FloatType"),
        B::Shaped => Some("ShapedType"),
        B::VectorElement => Some("VectorElementTypeInterface"),
        B::MemRefElement => Some("MemRefElementTypeInterface"),
        B::PointerLike => Some("PtrLikeTypeInterface"),
        B::ValueSemantics => Some("ValueSemantics"),
        B::LayoutAttr => Some("MemRefLayoutAttrInterface"),
        B::Elements => Some("ElementsAttr"),
        B::Location => Some("IsLocation"),
        B::TypedAttr => Some("TypedAttr"),
        B::BlockArgument | B::OpResult | B::Integer | B::Complex | B::Tuple | B::Function | B::Vector
        | B::FixedVector | B::ScalableVector | B::Tensor | B::RankedTensor | B::UnrankedTensor
        | B::AnyMemRef | B::MemRef | B::UnrankedMemRef | B::OpaqueType | B::UnitAttr | B::BoolAttr
        | B::IntegerAttr | B::FloatAttr | B::StringAttr | B::TypeAttr | B::ArrayAttr | B::DictionaryAttr
        | B::SymbolRefAttr | B::FlatSymbolRefAttr | B::AffineMapAttr | B::IntegerSetAttr
        | B::StridedAttr | B::DenseArray | B::DenseArrayOf(_) | B::DenseElements | B::DenseNumbers
        | B::DenseIntegers | B::DenseFloats | B::DenseStrings | B::Splat | B::DenseResource
        | B::SparseElements | B::DistinctAttr | B::UnknownLoc | B::FusedLoc | B::FileLoc | B::NameLoc
        | B::CallSiteLoc | B::OpaqueLoc | B::OpaqueAttr => None,
    }
}
