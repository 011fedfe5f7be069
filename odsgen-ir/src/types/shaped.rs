//! Vectors, tensors and memrefs, and what the shaped types of dialects share with them.

use smallvec::{SmallVec, smallvec};

use crate::context::own_shapes;
use crate::{Attr, AttrKind, Context, OptionalAttr, Type, TypeKind};

/// The size, stride or offset that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The sizes of a shaped type's dimensions, inline up to a rank of four.
pub type Shape = SmallVec<[i64; 4]>;

pub(super) fn drop_defaults(ctx: &Context, kind: &mut TypeKind) {
    if let TypeKind::MemRef { layout, shape, .. } = kind {
        layout.take_if(|layout| {
            layout.as_affine_map(ctx).is_some_and(|map| map.is_identity() && map.dims as usize == shape.len())
        });
    }
    if let TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } = kind {
        memory_space.take_if(|space| space.as_i64(ctx) == Some(0));
    }
}

impl Type {
    /// `vector<shape x element>`, with no scalable dimension.
    pub fn vector(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Type {
        let element = element.into();
        Type::scalable_vector(ctx, shape, &[], element)
    }

    /// A vector type. Dimensions past the end of `scalable` are fixed.
    pub fn scalable_vector(
        ctx: &Context,
        shape: &[i64],
        scalable: &[bool],
        element: impl Into<Type>,
    ) -> Type {
        let element = element.into();
        let mut scalable = SmallVec::from_slice(scalable);
        scalable.resize(shape.len(), false);
        Type::get(ctx, TypeKind::Vector { shape: Shape::from_slice(shape), scalable, element })
    }

    /// `tensor<shape x element>`
    pub fn tensor(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Type {
        let element = element.into();
        Type::encoded_tensor(ctx, shape, element, None)
    }

    /// `tensor<shape x element, encoding>`
    pub fn encoded_tensor(
        ctx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        encoding: impl OptionalAttr,
    ) -> Type {
        let encoding = encoding.into_option();
        let element = element.into();
        Type::get(ctx, TypeKind::Tensor { shape: Shape::from_slice(shape), element, encoding })
    }

    /// `tensor<*x element>`
    pub fn unranked_tensor(ctx: &Context, element: impl Into<Type>) -> Type {
        let element = element.into();
        Type::get(ctx, TypeKind::UnrankedTensor { element })
    }

    /// `memref<shape x element>`
    pub fn memref(ctx: &Context, shape: &[i64], element: impl Into<Type>) -> Type {
        let element = element.into();
        Type::memref_with(ctx, shape, element, None, None)
    }

    /// `memref<shape x element, layout, memory_space>`
    pub fn memref_with(
        ctx: &Context,
        shape: &[i64],
        element: impl Into<Type>,
        layout: impl OptionalAttr,
        memory_space: impl OptionalAttr,
    ) -> Type {
        let element = element.into();
        let layout = layout.into_option();
        let memory_space = memory_space.into_option();
        Type::get(ctx, TypeKind::MemRef { shape: Shape::from_slice(shape), element, layout, memory_space })
    }

    /// `memref<*x element, memory_space>`
    pub fn unranked_memref(ctx: &Context, element: impl Into<Type>, memory_space: impl OptionalAttr) -> Type {
        let memory_space = memory_space.into_option();
        let element = element.into();
        Type::get(ctx, TypeKind::UnrankedMemRef { element, memory_space })
    }

    /// Whether this is a vector type.
    pub fn is_vector(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Vector { .. })
    }

    /// Whether this is a tensor type, ranked or not.
    pub fn is_tensor(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::Tensor { .. } | TypeKind::UnrankedTensor { .. })
    }

    /// Whether this is a memref type, ranked or not.
    pub fn is_memref(self, ctx: &Context) -> bool {
        matches!(self.kind(ctx), TypeKind::MemRef { .. } | TypeKind::UnrankedMemRef { .. })
    }

    /// Whether this is a vector, tensor or memref type, or a dialect's with `ShapedTypeInterface`.
    pub fn is_shaped(self, ctx: &Context) -> bool {
        self.element_type(ctx).is_some()
    }

    /// The element type of a shaped type.
    pub fn element_type(self, ctx: &Context) -> Option<Type> {
        match *self.kind(ctx) {
            TypeKind::Vector { element, .. }
            | TypeKind::Tensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            TypeKind::Dialect(ref instance) => own_shapes::element_type(ctx, self, instance),
            _ => None,
        }
    }

    /// The element type of a shaped type, and any other type itself.
    pub fn element_type_or_self(self, ctx: &Context) -> Type {
        self.element_type(ctx).unwrap_or(self)
    }

    /// The sizes of a ranked type's dimensions, some of which may be [`DYNAMIC`].
    pub fn shape(self, ctx: &Context) -> Option<&[i64]> {
        match self.kind(ctx) {
            TypeKind::Vector { shape, .. }
            | TypeKind::Tensor { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            TypeKind::Dialect(instance) => own_shapes::shape(ctx, self, instance),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked type.
    pub fn rank(self, ctx: &Context) -> Option<usize> {
        self.shape(ctx).map(<[i64]>::len)
    }

    /// Whether this type is ranked and has no dynamic size.
    pub fn has_static_shape(self, ctx: &Context) -> bool {
        self.shape(ctx).is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The product of a static shape, unless it overflows.
    pub fn element_count(self, ctx: &Context) -> Option<i64> {
        let shape = self.shape(ctx).filter(|shape| !shape.contains(&DYNAMIC))?;
        if shape.contains(&0) {
            Some(0)
        } else {
            shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
        }
    }

    /// Which of a vector's dimensions are scalable. Empty for other types.
    pub fn scalable_dims(self, ctx: &Context) -> &[bool] {
        match self.kind(ctx) {
            TypeKind::Vector { scalable, .. } => scalable,
            _ => &[],
        }
    }

    /// A ranked tensor's encoding.
    pub fn encoding(self, ctx: &Context) -> Option<Attr> {
        match *self.kind(ctx) {
            TypeKind::Tensor { encoding, .. } => encoding,
            _ => None,
        }
    }

    /// A memref's layout, unless it is the identity.
    pub fn layout(self, ctx: &Context) -> Option<Attr> {
        match *self.kind(ctx) {
            TypeKind::MemRef { layout, .. } => layout,
            _ => None,
        }
    }

    /// A memref's memory space, unless it is the default.
    pub fn memory_space(self, ctx: &Context) -> Option<Attr> {
        match *self.kind(ctx) {
            TypeKind::MemRef { memory_space, .. } | TypeKind::UnrankedMemRef { memory_space, .. } => {
                memory_space
            }
            _ => None,
        }
    }

    /// This shaped type with another element type. For a type that is not shaped, `new` itself.
    pub fn with_element_type(self, ctx: &Context, new: impl Into<Type>) -> Type {
        let new = new.into();
        if !self.is_shaped(ctx) {
            return new;
        }
        if let Some(own) = own_shapes::clone_with(ctx, self, None, new) {
            return own;
        }
        let mut kind = self.kind(ctx).clone();
        if let TypeKind::Vector { element, .. }
        | TypeKind::Tensor { element, .. }
        | TypeKind::UnrankedTensor { element }
        | TypeKind::MemRef { element, .. }
        | TypeKind::UnrankedMemRef { element, .. } = &mut kind
        {
            *element = new;
        }
        Type::get(ctx, kind)
    }

    /// This shaped type with another shape, and all else kept.
    pub fn with_shape(self, ctx: &Context, shape: &[i64]) -> Option<Type> {
        let element = self.element_type(ctx)?;
        Some(if let Some(own) = own_shapes::clone_with(ctx, self, Some(shape), element) {
            own
        } else if self.is_vector(ctx) {
            Type::scalable_vector(ctx, shape, self.scalable_dims(ctx), element)
        } else if self.is_tensor(ctx) {
            Type::encoded_tensor(ctx, shape, element, self.encoding(ctx))
        } else {
            Type::memref_with(ctx, shape, element, self.layout(ctx), self.memory_space(ctx))
        })
    }

    /// The strides and offset of a ranked memref whose layout has them. Any may be [`DYNAMIC`].
    pub fn strides_and_offset(self, ctx: &Context) -> Option<(Shape, i64)> {
        let TypeKind::MemRef { shape, layout, .. } = self.kind(ctx) else { return None };
        match layout.map(|layout| layout.kind(ctx)) {
            None => Some((row_major_strides(shape), 0)),
            Some(AttrKind::Strided { strides, offset }) => Some((Shape::from_slice(strides), *offset)),
            Some(AttrKind::AffineMap(map)) => map.strides_and_offset(),
            Some(_) => None,
        }
    }
}

fn row_major_strides(shape: &[i64]) -> Shape {
    let mut strides: Shape = smallvec![1; shape.len()];
    for dim in (1..shape.len()).rev() {
        let known = shape[dim] > 0 && strides[dim] != DYNAMIC;
        strides[dim - 1] = strides[dim].checked_mul(shape[dim]).filter(|_| known).unwrap_or(DYNAMIC);
    }
    strides
}

impl Type {
    /// Whether a vector can hold this type. A dialect's types are taken on trust.
    pub(crate) fn is_vector_element(self, ctx: &Context) -> bool {
        self.is_scalar(ctx) || matches!(self.kind(ctx), TypeKind::Dialect(_) | TypeKind::Opaque(_))
    }

    /// Whether a tensor can hold this type.
    pub(crate) fn is_tensor_element(self, ctx: &Context) -> bool {
        self.is_vector_element(ctx)
            || matches!(self.kind(ctx), TypeKind::Complex(_) | TypeKind::Vector { .. })
    }

    /// Whether a memref can hold this type. A dialect's types are taken on trust.
    pub(crate) fn is_memref_element(self, ctx: &Context) -> bool {
        self.is_tensor_element(ctx) || self.is_memref(ctx)
    }
}
