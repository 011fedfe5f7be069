//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
#![allow(unused)]
use super::Reader;
use crate::model::*;
use crate::source::*;
use crate::tablegen::{Record, Text};

impl<'r> Reader<'r> {
    pub fn op_format(&mut self, _: Text<'r>, _: &Op) -> Option<OpFormat> {
        todo!()
    }
}

impl SourceMap {
    /// Whether the span is in a file that the user named, rather than an included one.
    pub fn is_input(&self, span: Span) -> bool {
        self.files()[0].span().contains(span)
    }
}

impl<'r> Reader<'r> {
    pub fn format_elements(&mut self, text: Text<'r>) -> Option<Vec<super::format_syntax::Element<'r>>> {
        super::format_syntax::parse(text.as_str()).ok()
    }
}
