//! Builtin types.

use super::{Reader, fault};
use crate::bytecode::format::ty::*;
use crate::ods::BytecodeReader;
use crate::{Result, Shape, Signedness, Type, TypeKind, ensure};

impl Reader<'_> {
    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        let code = self.at.varint()?;
        if let Some(&(_, ty)) = PLAIN.iter().chain(&LATER_PLAIN).find(|it| it.0 == code) {
            return Ok(ty);
        }
        let has_attr = matches!(code, MEMREF_IN_SPACE | UNRANKED_MEMREF_IN_SPACE | ENCODED_TENSOR);
        let attr = has_attr.then(|| self.attr()).transpose()?;
        let kind = match code {
            INTEGER => self.integer_type()?,
            FUNCTION => TypeKind::Function { inputs: self.list(Self::ty)?, results: self.list(Self::ty)? },
            COMPLEX => TypeKind::Complex(self.ty()?),
            TUPLE => TypeKind::Tuple(self.list(Self::ty)?),
            TENSOR | ENCODED_TENSOR => {
                TypeKind::Tensor { shape: self.shape()?, element: self.ty()?, encoding: attr }
            }
            UNRANKED_TENSOR => TypeKind::UnrankedTensor { element: self.ty()? },
            MEMREF | MEMREF_IN_SPACE => {
                let (shape, element, layout) = (self.shape()?, self.ty()?, Some(self.attr()?));
                TypeKind::MemRef { shape, element, layout, memory_space: attr }
            }
            UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => {
                TypeKind::UnrankedMemRef { element: self.ty()?, memory_space: attr }
            }
            VECTOR => {
                let shape = self.shape()?;
                TypeKind::Vector {
                    scalable: smallvec::smallvec![false; shape.len()],
                    shape,
                    element: self.ty()?,
                }
            }
            SCALABLE_VECTOR => {
                let (scalable, shape): (smallvec::SmallVec<_>, _) = (self.list(Self::bool)?, self.shape()?);
                ensure!(scalable.len() == shape.len(), fault("each size of a vector is scalable or not"));
                TypeKind::Vector { shape, scalable, element: self.ty()? }
            }
            _ => return Err(fault(format_args!("no builtin type has the code {code}"))),
        };
        let ty = Type::get(self.ctx, kind);
        ty.check(self.ctx).map(|()| ty).map_err(fault)
    }

    fn integer_type(&mut self) -> Result<TypeKind> {
        let bits = self.at.varint()?;
        let signedness =
            [Signedness::Signless, Signedness::Signed, Signedness::Unsigned].get(bits as usize & 3);
        let signedness =
            *signedness.ok_or_else(|| fault("an integer type is signless, signed or unsigned"))?;
        Ok(TypeKind::Integer { width: u32::try_from(bits >> 2).unwrap_or(u32::MAX), signedness })
    }

    fn shape(&mut self) -> Result<Shape> {
        self.list(Self::signed_varint)
    }
}
