//! Generates a module for each dialect in `dialects.txt`, which names its files below `mlir/Dialect`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use odsgen::{Build, Hooks};

// By path, since `cargo package --workspace` allows no unpublished build dependency.
#[path = "../support/src/mlir.rs"]
#[expect(dead_code, reason = "only its folders are needed here")]
mod mlir;
#[path = "../support/src/process.rs"]
mod process;
#[path = "../support/src/upstream.rs"]
mod upstream;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let all = modules(&mlir::include(), "crate", |_| true)?;
    fs::write(out.join("dialects.rs"), all)?;
    // The tests compare these with the above.
    let compared = modules(&upstream::without_base_classes(&out)?, "crate::ours", |name| {
        upstream::COMPARED.contains(&name)
    })?;
    Ok(fs::write(out.join("with_our_base_classes.rs"), compared)?)
}

/// The wanted dialects and a `register` for all of them, as the contents of the module `parent`.
fn modules(include: &Path, parent: &str, is_wanted: fn(&str) -> bool) -> Result<String, Box<dyn Error>> {
    let mut dialects = upstream::dialects(include);
    dialects.retain(|name, _| is_wanted(name));

    // The runtime has a builtin dialect of its own, so MLIR's is compiled but not registered.
    let registered = || dialects.keys().filter(|&&name| name != "builtin");
    let shared = Build::default().include(include).hooks(Hooks::Optional);
    let shared =
        registered().fold(shared, |build, name| build.dialect_path(*name, format!("{parent}::r#{name}")));
    let mut modules = String::new();
    for (name, files) in &dialects {
        let build = files
            .iter()
            .fold(shared.clone(), |build, file| build.file(file).include(file.with_file_name("")));
        let output = format!("{}.{name}.rs", parent.replace("::", "."));
        let path = build.dialect(name.trim_end_matches("_tune")).generate(output)?;
        writeln!(modules, "/// The `{name}` dialect.\npub mod r#{name} {{ include!({path:?}); }}")?;
    }
    let calls: String = registered().map(|name| format!("r#{name}::register(ctx);")).collect();
    writeln!(
        modules,
        "/// Registers every dialect.\npub fn register(ctx: &mut odsgen_ir::Context) {{ {calls} }}"
    )?;
    Ok(modules)
}
