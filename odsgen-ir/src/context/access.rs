//! How methods that edit the IR reach the context.

use std::ops::DerefMut;

use crate::Context;

/// A [`Context`], or what dereferences to one, such as a [`Builder`](crate::Builder).
///
/// Editing methods take `&mut impl AsContext`, since a coercion to `&mut Context` would borrow a builder before the
/// other arguments are evaluated, and so refuse `op.set_lhs(rw, op.rhs(rw))`.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a `Context` nor a builder")]
pub trait AsContext {
    /// The context.
    fn as_context(&mut self) -> &mut Context;
}

impl AsContext for Context {
    #[inline]
    fn as_context(&mut self) -> &mut Context {
        self
    }
}

impl<T: DerefMut<Target: AsContext>> AsContext for T {
    #[inline]
    fn as_context(&mut self) -> &mut Context {
        (**self).as_context()
    }
}
