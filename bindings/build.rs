//! Generates each binding from the user's checkout of its project, and an overlay.

use std::env;
use std::path::PathBuf;

const DIALECTS: [(&str, &str); 5] = [
    ("stablehlo", "Stablehlo.td"),
    ("chlo", "Chlo.td"),
    ("sdy", "Sdy.td"),
    ("mhlo", "Kept.td"),
    ("quant", "Kept.td"),
];

const WHAT_TO_SET: &str = "set STABLEHLO_DIR to a checkout of StableHLO, \
                           the folder that has stablehlo/dialect/StablehloOps.td";

fn main() -> Result<(), odsgen::Error> {
    println!("cargo::rustc-check-cfg=cfg(stablehlo)");
    println!("cargo::rerun-if-env-changed=STABLEHLO_DIR");
    let is_required = cfg!(feature = "stablehlo");
    if !is_required && !cfg!(feature = "available") {
        return Ok(());
    }
    let Some(given) = env::var_os("STABLEHLO_DIR").map(PathBuf::from) else {
        let level = if is_required { "error" } else { "warning" };
        println!("cargo::{level}=StableHLO and CHLO cannot be generated: {WHAT_TO_SET}");
        return Ok(());
    };
    // Cargo runs this script in the crate's folder, and does not say where it was started.
    let folder = env::var_os("PWD").map(PathBuf::from).unwrap_or_default().join(given);
    if !folder.join("stablehlo/dialect/StablehloOps.td").is_file() {
        println!("cargo::error=StableHLO is not in {}: {WHAT_TO_SET}", folder.display());
        return Ok(());
    }
    for (dialect, overlay) in DIALECTS {
        let build = odsgen::Build::new(overlay).include("overlays").include(&folder).dialect(dialect);
        build.hooks(odsgen::Hooks::Optional).generate(format!("{dialect}.rs"))?;
    }
    println!("cargo::rustc-cfg=stablehlo");
    Ok(())
}
