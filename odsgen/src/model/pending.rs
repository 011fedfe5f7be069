//! Stand-ins. Each owner deletes theirs, and the last one deletes the file.
#![allow(missing_docs)]

//
//
//

//
//
//

#[derive(Debug)]
pub struct OpFormat;
