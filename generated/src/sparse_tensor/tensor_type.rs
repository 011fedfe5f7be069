//! A tensor type seen through its encoding.

use odsgen_ir::prelude::*;

use super::SparseTensorEncodingAttr;

/// The parts of a ranked tensor type that has a sparse encoding.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SparseTensorType<'c> {
    /// The size of each dimension.
    pub shape: &'c [i64],
    /// The type of the elements.
    pub element: Type,
    /// How it is stored.
    pub encoding: SparseTensorEncodingAttr,
}

impl<'c> SparseTensorType<'c> {
    /// The parts of a type, if it is a sparse tensor.
    pub fn new(ctx: &'c Context, ty: Type) -> Option<Self> {
        let encoding = ty.encoding(ctx)?.cast(ctx)?;
        Some(Self { shape: ty.shape(ctx)?, element: ty.element_type(ctx)?, encoding })
    }

    /// The size of each level, or `DYNAMIC`.
    pub fn lvl_shape(self, ctx: &Context) -> Vec<i64> {
        self.encoding.lvl_shape(ctx, self.shape)
    }

    /// The type of a value that its op's definition constrains to be a sparse tensor.
    #[track_caller]
    pub(super) fn of(ctx: &'c Context, value: Value) -> Self {
        Self::new(ctx, value.ty(ctx)).expect("the value must be a sparse tensor")
    }

    /// The types of positions, coordinates and values.
    pub(super) fn buffer_elements(self, ctx: &Context) -> [Type; 3] {
        [self.encoding.pos_type(ctx), self.encoding.crd_type(ctx), self.element]
    }
}
