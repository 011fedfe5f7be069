//! Types of a dialect that have a shape.

use crate::{Context, Type, interface};

interface! {
    /// A type with a shape and an element type, which are not simply two of its parameters.
    ///
    /// The queries of [`Type`], such as [`Type::shape`], and the traits of ops call these methods.
    pub trait Shaped for Type {
        /// The type of its elements.
        fn element_type(self, ctx: &Context) -> Type;
        /// The sizes of its dimensions. This is asked only of a type that has a rank.
        fn shape(self, ctx: &Context) -> &[i64];
        /// The same type with this element type, and with another shape if one is given.
        fn clone_with(self, ctx: &Context, shape: Option<&[i64]>, element: Type) -> Type;
        /// Whether the number of its dimensions is known.
        fn has_rank(self, ctx: &Context) -> bool { true }
    }
    pub struct DynShaped(Type) = "mlir::ShapedType" as ShapedTypeInterface;
}
