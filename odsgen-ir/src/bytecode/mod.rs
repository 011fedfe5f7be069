//! MLIR's bytecode. Versions 0 to 6 are read, and version 6 is written.
//!
//! ```
//! use odsgen_ir::{Context, bytecode};
//!
//! let mut ctx = Context::new();
//! let module = odsgen_ir::parse(&mut ctx, "module @empty {}")?;
//! let mut bytes = Vec::new();
//! bytecode::write(&ctx, module, &mut bytes)?;
//! let again = bytecode::read(&mut ctx, "empty.mlirbc", bytes)?;
//! assert_eq!(again.sym_name(&ctx), Some("empty"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod format;
mod properties;
mod read;
mod wire;
mod write;

use std::io;

use crate::{Context, Loc, ModuleOp, Op, Result, SharedBytes};

/// The isolated ops of a block with this many ops are left for threads.
const MANY_OPS: usize = 16;

fn encoding_hook(ctx: &Context, dialect: crate::Ident) -> Option<crate::context::linked::OwnEncoding> {
    ctx.parts_of(dialect.as_str(ctx)).find_map(|part| part.hooks.encoding)
}

/// Whether a file that starts with these bytes is bytecode. Four are enough to tell.
pub fn is_bytecode(start: &[u8]) -> bool {
    start.starts_with(format::MAGIC)
}

/// Reads and verifies the file `name`. Unless it is one module, its ops are put in a new one.
///
/// `bytes` may be a `Vec<u8>`, an `Arc<[u8]>`, a `&'static [u8]` or a mapped file. Resources are not copied out of
/// it: if there are any, the context keeps `bytes`.
pub fn read(
    ctx: &mut Context,
    name: &str,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<ModuleOp> {
    let module = read_unverified(ctx, name, bytes)?;
    module.verify(ctx).map(|()| module)
}

/// Like [`read()`], but checks only what reading needs.
pub fn read_unverified(
    ctx: &mut Context,
    name: &str,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<ModuleOp> {
    Ok(read_into_module(ctx, name, &SharedBytes::new(bytes))?.unless_redundant(ctx))
}

/// Like [`read_unverified`], for a file that is one op of any kind. No module is put around it.
pub fn read_op_unverified(
    ctx: &mut Context,
    name: &str,
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
) -> Result<Op> {
    read_into_module(ctx, name, &SharedBytes::new(bytes))?.into_only_op(ctx)
}

fn read_into_module(ctx: &mut Context, name: &str, bytes: &SharedBytes) -> Result<ModuleOp> {
    let module = ModuleOp::new(ctx, Loc::file(ctx, name, 0, 0));
    let body = module.body(ctx);
    read::file(ctx, name, bytes, body).map(|()| module)
}

/// Writes an op that has verified, with its locations, its resources and the order of each value's uses.
///
/// It fails before anything is written if the op uses a value or a block from outside itself.
pub fn write(ctx: &Context, op: impl Into<Op>, sink: &mut dyn io::Write) -> io::Result<()> {
    write::file(ctx, op.into(), sink)
}
