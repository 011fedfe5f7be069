//! The rules that a builtin type must obey.

use crate::{Attr, AttrKind, Context, DYNAMIC, Type, TypeKind};

impl Type {
    /// Checks the rules of a builtin type, taking the types inside it as valid, and says which one is broken.
    pub fn check(self, ctx: &Context) -> Result<(), String> {
        let element = |element: Type, valid: bool, container: &str| {
            if valid {
                Ok(())
            } else {
                Err(format!("a {container} cannot hold elements of type `{}`", element.display(ctx)))
            }
        };
        let builtin_shape = self.shape(ctx).filter(|_| self.as_instance(ctx).is_none());
        if builtin_shape.is_some_and(|shape| shape.iter().any(|&size| size < 0 && size != DYNAMIC)) {
            return Err("the size of a dimension cannot be negative".into());
        }
        match *self.kind(ctx) {
            TypeKind::Integer { width, .. } if width > Type::MAX_INTEGER_WIDTH => {
                Err(format!("an integer type has at most {} bits", Type::MAX_INTEGER_WIDTH))
            }
            TypeKind::Complex(part) => element(part, part.bit_width(ctx).is_some(), "complex number"),
            TypeKind::Vector { ref shape, .. } if shape.iter().any(|&size| size <= 0) => {
                Err("every size of a vector must be a positive constant".into())
            }
            TypeKind::Vector { element: ty, .. } => element(ty, ty.is_vector_element(ctx), "vector"),
            TypeKind::Tensor { element: ty, .. } | TypeKind::UnrankedTensor { element: ty } => {
                element(ty, ty.is_tensor_element(ctx), "tensor")?;
                crate::interfaces::check_encoding(ctx, self, ty).map_err(|error| error.message().to_owned())
            }
            TypeKind::MemRef { element: ty, memory_space, .. }
            | TypeKind::UnrankedMemRef { element: ty, memory_space } => {
                element(ty, ty.is_memref_element(ctx), "memref")?;
                if let (Some(layout), Some(rank)) = (self.layout(ctx), self.rank(ctx)) {
                    check_layout(ctx, layout, rank)?;
                }
                memory_space.map_or(Ok(()), |space| check_memory_space(ctx, space))
            }
            _ => Ok(()),
        }
    }
}

fn check_layout(ctx: &Context, layout: Attr, rank: usize) -> Result<(), String> {
    let dims = match layout.kind(ctx) {
        AttrKind::AffineMap(map) => map.dims as usize,
        AttrKind::Strided { strides, .. } => strides.len(),
        AttrKind::Dialect(_) | AttrKind::Opaque { .. } => rank,
        _ => return Err(format!("`{}` is not a memref layout", layout.display(ctx))),
    };
    if dims == rank {
        Ok(())
    } else {
        Err(format!("this memref has rank {rank}, but its layout has rank {dims}"))
    }
}

fn check_memory_space(ctx: &Context, space: Attr) -> Result<(), String> {
    match space.kind(ctx) {
        AttrKind::Integer { .. }
        | AttrKind::String { .. }
        | AttrKind::Dictionary(_)
        | AttrKind::Dialect(_)
        | AttrKind::Opaque { .. } => Ok(()),
        _ => Err(format!(
            "`{}` cannot be a memory space: use an integer, a string, a dictionary or a dialect's attribute",
            space.display(ctx)
        )),
    }
}
