//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
use crate::source::*;

impl SourceMap {
    /// Whether the span is in a file that the user named, rather than an included one.
    pub fn is_input(&self, span: Span) -> bool {
        self.files()[0].span().contains(span)
    }
}
