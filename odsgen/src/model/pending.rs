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

#[derive(Debug, Clone, Default)]
pub struct Storage;
impl Storage {
    pub fn borrows(&self) -> bool {
        false
    }
    pub fn getter_type(&self) -> String {
        String::new()
    }
    pub fn argument_type(&self) -> String {
        String::new()
    }
}

//
//
//

#[derive(Debug)]
pub struct OpFormat;
