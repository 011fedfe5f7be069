//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
#![allow(missing_docs)]

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConstraintId;
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Expr;
impl Expr {
    pub fn calls_hook(&self) -> bool {
        false
    }
}

//
//
//

//
//
//

#[derive(Debug)]
pub struct OpFormat;
