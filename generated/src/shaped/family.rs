//! The ops that `tensor` and `memref` both have, as the shared folders see them.

use std::ops::Range;

use odsgen_ir::prelude::*;

/// A `collapse_shape` or an `expand_shape`.
pub struct Reshape<'c> {
    pub source: Value,
    /// The expanded dimensions that each collapsed one stands for.
    pub groups: Vec<Range<usize>>,
    /// The sizes of the result, if it is expanded.
    pub sizes: Option<MixedList<'c>>,
}

/// What differs between the two dialects.
pub trait Rules {
    /// The type that merging groups of dimensions gives, if they can be merged.
    fn collapsed_type(ctx: &Context, source: Type, groups: &[Range<usize>]) -> Option<Type>;
    /// The type that splitting dimensions into groups gives.
    fn expanded_type(ctx: &Context, source: Type, groups: &[Range<usize>], shape: &[i64]) -> Option<Type>;
    /// The size of a dynamic dimension, if the op that makes the value is told it.
    fn given_size(ctx: &Context, value: Value, dim: usize) -> Option<Mixed>;
}

/// The ops of one of the two dialects. [`family!`] implements it.
pub trait Family: Rules {
    type Cast: CastLike;
    type Dim: Handle<Base = Op>;

    fn as_reshape(ctx: &Context, result: Value) -> Option<Reshape<'_>>;
    fn cast(b: &mut Builder, source: Value, ty: Type) -> Value;
    fn dim(b: &mut Builder, source: Value, dim: usize) -> Value;
    fn collapse(b: &mut Builder, source: Value, groups: &[Range<usize>]) -> Value;
    fn expand(b: &mut Builder, source: Value, groups: &[Range<usize>], sizes: &[Mixed]) -> Value;
}

/// Implements [`Family`] by the ops that are in scope, with the hooks and functions that both dialects have.
macro_rules! family {
    ($family:ident) => {
        impl Family for $family {
            type Cast = CastOp;
            type Dim = DimOp;

            fn as_reshape(ctx: &Context, result: Value) -> Option<Reshape<'_>> {
                let (source, reassociation, sizes) = match result.defined_by::<ExpandShapeOp>(ctx) {
                    Some(op) => (op.src(ctx), op.reassociation(ctx), Some(op.mixed_output_shape(ctx))),
                    None => {
                        let op = result.defined_by::<CollapseShapeOp>(ctx)?;
                        (op.src(ctx), op.reassociation(ctx), None)
                    }
                };
                Some(Reshape { source, groups: groups::ranges(reassociation), sizes })
            }

            fn cast(b: &mut Builder, source: Value, ty: Type) -> Value {
                b.create_or_fold(CastOp::build(ty, source))
            }

            fn dim(b: &mut Builder, source: Value, dim: usize) -> Value {
                b.create_or_fold(DimOp::build_at(source, dim))
            }

            fn collapse(b: &mut Builder, source: Value, groups: &[Range<usize>]) -> Value {
                b.create_or_fold(CollapseShapeOp::build_inferred(source, groups))
            }

            fn expand(b: &mut Builder, source: Value, groups: &[Range<usize>], sizes: &[Mixed]) -> Value {
                b.create_or_fold(ExpandShapeOp::build_inferred(source, groups, sizes))
            }
        }

        /// The size of one dimension of a ranked value. It is static if the type says what it is.
        pub fn size(b: &mut Builder, value: Value, dim: usize) -> Mixed {
            sizes::size::<$family>(b, value, dim)
        }

        /// The [`size`] of each dimension of a ranked value.
        pub fn sizes(b: &mut Builder, value: Value) -> Vec<Mixed> {
            (0..shape(b, value).len()).map(|dim| size(b, value, dim)).collect()
        }

        impl MaterializeConstant for hooks::Dialect {
            fn materialize_constant(b: &mut Builder, value: Attr, ty: Type) -> Option<Op> {
                $crate::arith::materialize(b, value, ty)
            }
        }

        impl Fold for RankOp {
            fn fold(self, ctx: &Context) -> Option<Folded> {
                sizes::fold_rank(ctx, self.operand(ctx, 0))
            }
        }

        impl Fold for DimOp {
            fn fold(self, ctx: &Context) -> Option<Folded> {
                sizes::fold_dim::<$family>(ctx, *self)
            }
        }
    };
}
pub(crate) use family;
