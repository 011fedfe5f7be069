//! Compiles the definitions of each dialect whose feature is on.

use odsgen::Build;

/// The name of each dialect, which is also that of its feature and module, and its files.
const DIALECTS: &[(&str, &[&str])] = &[
    ("affine", &["AffineOps.td"]),
    ("arith", &["ArithOps.td", "ArithRules.td"]),
    ("cf", &["ControlFlowOps.td"]),
    ("func", &["FuncOps.td"]),
    ("gml_st", &["GmlStOps.td"]),
    ("linalg", &["LinalgOps.td", "LinalgNamedOps.tc"]),
    ("math", &["MathOps.td"]),
    ("memref", &["MemRefOps.td"]),
    ("scf", &["SCFOps.td"]),
    ("sparse_tensor", &["SparseTensorOps.td"]),
    ("tensor", &["TensorOps.td"]),
];

fn main() -> Result<(), odsgen::Error> {
    let is_on = |name: &str| std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let enabled = || DIALECTS.iter().filter(|(name, _)| is_on(name));
    let shared = enabled()
        .fold(Build::default(), |build, (name, _)| build.dialect_path(*name, format!("crate::{name}")));
    for (name, files) in enabled() {
        files.iter().fold(shared.clone(), Build::file).dialect(*name).generate(format!("{name}.rs"))?;
    }
    Ok(())
}
