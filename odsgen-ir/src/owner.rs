//! In a debug build, a handle knows the context that made it. In a release build, none of this takes space or time.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// One context, or any.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Owner(#[cfg(debug_assertions)] u32);

impl Owner {
    /// That of a handle that is not checked, such as `Type::I32`.
    pub const ANY: Self = Self(
        #[cfg(debug_assertions)]
        0,
    );

    pub fn fresh() -> Self {
        #[cfg(debug_assertions)]
        static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(1);
        Self(
            #[cfg(debug_assertions)]
            NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
        )
    }

    #[inline(always)]
    #[track_caller]
    pub fn check(self, context: Self, handle: impl Debug) {
        #[cfg(debug_assertions)]
        assert!(self.0 == context.0 || self.0 == 0, "{handle:?} belongs to another `Context`");
        _ = (context, handle);
    }
}

/// Nothing, so that the order of a table does not depend on how many contexts came before.
impl Hash for Owner {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
