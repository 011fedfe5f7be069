//! Generates the dialect from MLIR's own files. Nothing else of MLIR is used.

use std::env;
use std::path::PathBuf;

fn main() -> Result<(), odsgen::Error> {
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    let prefix = PathBuf::from(env::var_os("MLIR_PREFIX").unwrap_or("/usr/lib/llvm-22".into()));
    odsgen::Build::new("mlir/Dialect/Index/IR/IndexOps.td")
        .include(prefix.join("include"))
        .hooks(odsgen::Hooks::Optional)
        .generate("index.rs")?;
    Ok(())
}
