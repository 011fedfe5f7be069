//! The ODS base classes and the shipped dialects, as embedded files.
//!
//! A file goes by the name that an `include` gives it: base classes by MLIR's paths, and shipped
//! dialects by their bare file names.
//!
//! ```
//! assert!(odsgen_defs::file("mlir/IR/OpBase.td").is_some());
//! assert!(odsgen_defs::paths().any(|path| path == "ArithOps.td"));
//! assert_eq!(odsgen_defs::file("OpBase.td"), None);
//! ```

/// Names and contents, sorted by name.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of the embedded file that `include "path"` names.
pub fn file(path: &str) -> Option<&'static str> {
    let index = FILES.binary_search_by_key(&path, |(name, _)| name).ok()?;
    Some(FILES[index].1)
}

/// Every path that [`file()`] knows, in sorted order.
pub fn paths() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name)
}
