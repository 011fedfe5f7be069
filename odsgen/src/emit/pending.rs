//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
#![allow(unused)]
use super::Emitter;
use crate::model::*;

impl Emitter<'_> {
    pub fn op_format(&self, _: &OpFormat) -> String {
        todo!()
    }
}
