//! Builtin types.

use super::Writer;
use crate::bytecode::format::ty::*;
use crate::ods::BytecodeWriter;
use crate::{AffineMap, Attr, Type, TypeKind};

impl Writer<'_> {
    /// `None`, with nothing written, if the type has only its text.
    pub(super) fn builtin_type(&mut self, ty: Type) -> Option<()> {
        let ctx = self.ctx;
        match *ty.kind(ctx) {
            TypeKind::Integer { width, signedness } => {
                self.varint(INTEGER);
                self.varint(u64::from(width) << 2 | signedness as u64);
            }
            TypeKind::Index | TypeKind::None | TypeKind::Float(_) => {
                self.varint(PLAIN.iter().find(|it| it.1 == ty)?.0);
            }
            TypeKind::Complex(part) => {
                self.varint(COMPLEX);
                self.ty(part);
            }
            TypeKind::Tuple(ref types) => {
                self.varint(TUPLE);
                self.list(types, Self::ty);
            }
            TypeKind::Function { ref inputs, ref results } => {
                self.varint(FUNCTION);
                self.list(inputs, Self::ty);
                self.list(results, Self::ty);
            }
            TypeKind::Vector { ref scalable, .. } if scalable.contains(&true) => {
                self.varint(SCALABLE_VECTOR);
                self.list(scalable, Self::bool);
            }
            TypeKind::Vector { .. } => self.varint(VECTOR),
            TypeKind::Tensor { encoding, .. } => self.code_and_attr([TENSOR, ENCODED_TENSOR], encoding),
            TypeKind::UnrankedTensor { .. } => self.varint(UNRANKED_TENSOR),
            TypeKind::MemRef { memory_space, .. } => {
                self.code_and_attr([MEMREF, MEMREF_IN_SPACE], memory_space)
            }
            TypeKind::UnrankedMemRef { memory_space, .. } => {
                self.code_and_attr([UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE], memory_space);
            }
            TypeKind::Dialect(_) | TypeKind::Opaque(_) => return None,
        }
        // All shaped types end alike.
        if let Some(shape) = ty.shape(ctx) {
            self.list(shape, Self::signed_varint);
        }
        if let Some(element) = ty.element_type(ctx) {
            self.ty(element);
        }
        if let TypeKind::MemRef { shape, layout, .. } = ty.kind(ctx) {
            self.attr(
                layout.unwrap_or_else(|| Attr::affine_map(ctx, AffineMap::identity(shape.len() as u32))),
            );
        }
        Some(())
    }

    fn code_and_attr(&mut self, [without, with]: [u64; 2], attr: Option<Attr>) {
        self.varint(if attr.is_some() { with } else { without });
        attr.into_iter().for_each(|attr| self.attr(attr));
    }
}
