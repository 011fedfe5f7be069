//! Writes dialects followed by their stubs, so that the tests prove that stubs compile.

use std::path::PathBuf;
use std::{env, fs};

use odsgen::{Compiler, Hooks, emit};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=defs");
    let mut modules = String::new();
    for (module, file) in [
        ("interfaces", "interfaces.td"),
        ("stubbed", "stubbed.td"),
        ("names", "names.td"),
        ("dialect_hooks", "dialect_hooks.td"),
    ] {
        let model = Compiler::for_crate(env::var("CARGO_MANIFEST_DIR")?)?.model(&[file])?;
        modules += &format!(
            "mod {module} {{\n{}{}}}\n",
            emit::formatted_rust(&model, Hooks::Required),
            emit::stubs(&model)
        );
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("stubs.rs"), modules)?)
}
