//! Attributes that say how a tensor is stored.

use crate::{Attr, Context, Result, Type, interface};

interface! {
    /// An encoding that suits some tensor types only.
    pub trait TensorEncoding for Attr {
        /// Fails unless a tensor of this shape and element type can have it.
        fn verify_encoding(self, ctx: &Context, shape: &[i64], element: Type) -> Result<()>;
    }
    pub struct DynTensorEncoding(Attr) = "mlir::VerifiableTensorEncoding" as VerifiableTensorEncoding;
}

pub(crate) fn check_encoding(ctx: &Context, tensor: Type, element: Type) -> Result<()> {
    let encoding = tensor.encoding(ctx).and_then(|encoding| encoding.cast::<DynTensorEncoding>(ctx));
    encoding
        .zip(tensor.shape(ctx))
        .map_or(Ok(()), |(encoding, shape)| encoding.verify_encoding(ctx, shape, element))
}
