//! How large constants are printed.

use super::Printer;
use crate::{Attr, AttrKind};

/// The sizes past which constants are shortened. What is elided is lost to whoever reads the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrintLimits {
    /// More elements than this are written in hexadecimal, unless they are `i1`. It is 100 by default.
    pub listed_elements: u64,
    /// A constant of more elements, unless it is a splat, is written `dense_resource<__elided__>`.
    pub elements: u64,
    /// A resource whose text is longer is left out.
    pub resource_length: u64,
}

impl PrintLimits {
    /// Nothing is elided.
    pub const DEFAULT: Self = Self { listed_elements: 100, elements: u64::MAX, resource_length: u64::MAX };
}

impl Default for PrintLimits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Printer<'_> {
    pub(super) fn elides(&self, attr: Attr) -> bool {
        let count = match attr.kind(self.ctx) {
            AttrKind::DenseElements(elements) if !elements.is_splat(self.ctx) => elements.len(self.ctx),
            AttrKind::DenseStrings { values, .. } if values.len() > 1 => values.len(),
            AttrKind::SparseElements { indices, values, .. } => {
                return self.elides(*indices) || self.elides(*values);
            }
            _ => 0,
        };
        count as u64 > self.limits.elements
    }
}
