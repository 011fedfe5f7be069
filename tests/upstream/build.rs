//! Generates a module for each dialect in `dialects.txt`, which names its files below `mlir/Dialect`.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use odsgen::{Build, Hooks};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=MLIR_PREFIX");
    let include = PathBuf::from(env::var("MLIR_PREFIX").unwrap_or("/usr/lib/llvm-22".into())).join("include");
    let mut dialects = BTreeMap::<_, Vec<_>>::new();
    for (name, file) in include_str!("dialects.txt").lines().filter_map(|line| line.split_once(' ')) {
        dialects.entry(name).or_default().push(include.join("mlir/Dialect").join(file));
    }

    // The runtime has a builtin dialect of its own, so MLIR's is compiled but not registered.
    let registered = || dialects.keys().filter(|&&name| name != "builtin");
    let shared = Build::default().include(&include).hooks(Hooks::Optional);
    let shared =
        registered().fold(shared, |build, name| build.dialect_path(*name, format!("crate::r#{name}")));
    let mut modules = String::new();
    for (name, files) in &dialects {
        let build = files
            .iter()
            .fold(shared.clone(), |build, file| build.file(file).include(file.with_file_name("")));
        // This extension reuses a def name of its dialect, so it is a module of its own.
        let path = build.dialect(name.trim_end_matches("_tune")).generate(format!("{name}.rs"))?;
        writeln!(modules, "/// The `{name}` dialect.\npub mod r#{name} {{ include!({path:?}); }}")?;
    }
    let calls: String = registered().map(|name| format!("r#{name}::register(ctx);")).collect();
    writeln!(
        modules,
        "/// Registers every dialect.\npub fn register(ctx: &mut odsgen_ir::Context) {{ {calls} }}"
    )?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("dialects.rs"), modules)?)
}
