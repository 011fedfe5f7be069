//! Tensors that store only some of their elements.
//!
//! An encoding maps a tensor's *dimensions* to storage *levels*, and gives each level a [`LevelType`].
//!
//! ```
//! use odsgen_dialects::sparse_tensor::{LevelFormat, SparseTensorEncodingAttr};
//! use odsgen_ir::prelude::*;
//!
//! let mut ctx = Context::new();
//! odsgen_dialects::register(&mut ctx);
//! let levels = [LevelFormat::Dense.into(), LevelFormat::Compressed.into()];
//! let csr = SparseTensorEncodingAttr::of_levels(&ctx, &levels, &AffineMap::identity(2))?;
//! assert_eq!(
//!     csr.display(&ctx).to_string(),
//!     "#sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>"
//! );
//! # Ok::<(), Diagnostic>(())
//! ```

mod conversion;
mod encoding;
mod encoding_syntax;
mod encoding_verify;
mod fold;
mod iteration;
mod iteration_syntax;
mod level;
mod regions;
mod storage;
mod tensor_type;

pub use level::{LevelFormat, LevelType};
pub use tensor_type::SparseTensorType;

generated!("sparse_tensor");
