//! The memory of `memref.global`.

use odsgen_dialects::memref::GlobalOp;
use odsgen_ir::prelude::*;

use super::kind_of;
use crate::kind::Kind;
use crate::runtime::buffer::Buffer;
use crate::runtime::heap::{Heap, Lifetime};

/// Allocates and fills a global. One that is only declared gives `None`.
pub fn place(op: GlobalOp, ctx: &Context, heap: &mut Heap) -> Result<Option<Buffer>> {
    let (Some(value), Kind::MemRef(kind)) = (op.initial_value(ctx), kind_of(ctx, op.type_(ctx))) else {
        return Ok(None);
    };
    let fail = |reason: String| op.error(ctx, format!("cannot run: {reason}"));
    let mut buffer =
        Buffer::dense(kind.element, op.type_(ctx).shape(ctx).unwrap_or_default()).map_err(fail)?;
    let view = &mut buffer.view;
    view.offset = kind.offset.unwrap_or(0);
    view.strides.iter_mut().zip(&kind.strides).for_each(|(stride, known)| *stride = known.unwrap_or(*stride));
    let dense_size = view.bytes as usize;
    buffer.allocate(heap, op.alignment(ctx).unwrap_or(1) as usize, Lifetime::Whole).map_err(fail)?;
    let bytes = match value.kind(ctx) {
        AttrKind::DenseElements(elements) => elements.data().bytes(),
        AttrKind::DenseResource { resource, .. } => {
            let bytes =
                resource.blob().map(|blob| blob.data.bytes()).filter(|bytes| bytes.len() == dense_size);
            bytes.ok_or_else(|| fail(format!("its resource does not hold {dense_size} bytes")))?
        }
        _ if value.is_elements(ctx) => return Err(fail("write its elements as `dense<..>`".into())),
        _ => &[],
    };
    let is_packed = value.as_dense_elements(ctx).is_some();
    let size = if is_packed { kind.element.bits().div_ceil(8) as usize } else { kind.element.bytes() };
    // A splat holds its one element once.
    for (position, element) in buffer.positions().zip(bytes.chunks(size).cycle()) {
        let word = element.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        // SAFETY: the buffer is new, and this is one of its elements.
        unsafe { buffer.write(position, word) };
    }
    Ok(Some(buffer))
}
