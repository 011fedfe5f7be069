//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
#![allow(unused)]
use super::Emitter;
use crate::model::*;

impl Emitter<'_> {
    pub fn constraint(&self, _: ConstraintId) -> String {
        todo!()
    }
    pub fn expr(&self, _: &Expr) -> String {
        todo!()
    }
}

impl Emitter<'_> {
    pub fn op_format(&self, _: &OpFormat) -> String {
        todo!()
    }
}
