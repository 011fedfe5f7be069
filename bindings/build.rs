//! Generates each binding from the user's checkout of its project, and an overlay if it needs one.

use std::env;
use std::path::PathBuf;

/// Where the definitions of some bindings are.
struct Project {
    /// The environment variable that names its folder.
    variable: &'static str,
    /// What that folder is, for a message.
    folder: &'static str,
    /// Its include folder, inside that one.
    include: &'static str,
    /// A file that tells the right include folder from a wrong one.
    landmark: &'static str,
    /// For each dialect: the feature that asks for it, its name, and its `.td` file.
    dialects: &'static [(&'static str, &'static str, &'static str)],
}

const PROJECTS: [Project; 2] = [
    Project {
        variable: "STABLEHLO_DIR",
        folder: "a checkout of StableHLO",
        include: "",
        landmark: "stablehlo/dialect/StablehloOps.td",
        dialects: &[
            ("stablehlo", "stablehlo", "Stablehlo.td"),
            ("stablehlo", "chlo", "Chlo.td"),
            ("stablehlo", "sdy", "Sdy.td"),
            ("stablehlo", "mhlo", "Kept.td"),
            ("stablehlo", "quant", "Kept.td"),
        ],
    },
    Project {
        variable: "MLIR_PREFIX",
        folder: "an installation of MLIR 22",
        include: "include",
        landmark: "mlir/IR/OpBase.td",
        dialects: &[
            ("arm_neon", "arm_neon", "mlir/Dialect/ArmNeon/ArmNeon.td"),
            ("complex", "complex", "mlir/Dialect/Complex/IR/ComplexOps.td"),
            ("index", "index", "mlir/Dialect/Index/IR/IndexOps.td"),
            ("mpi", "mpi", "mlir/Dialect/MPI/IR/MPIOps.td"),
            ("ub", "ub", "mlir/Dialect/UB/IR/UBOps.td"),
            ("x86vector", "x86vector", "mlir/Dialect/X86Vector/X86Vector.td"),
        ],
    },
];

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some()
}

fn generate(project: &Project) -> Result<(), odsgen::Error> {
    let Project { variable, folder, include, landmark, dialects } = project;
    println!("cargo::rerun-if-env-changed={variable}");
    dialects.iter().for_each(|(feature, ..)| println!("cargo::rustc-check-cfg=cfg({feature})"));
    let wanted: Vec<_> = dialects.iter().filter(|it| has_feature(it.0) || has_feature("available")).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    // Cargo runs this script in the crate's folder, so a relative path is taken from the shell's.
    let start = env::var_os("PWD").map(PathBuf::from).unwrap_or_default();
    let given = env::var_os(variable).map(|given| start.join(given).join(include));
    let Some(include) = given.as_ref().filter(|it| it.join(landmark).is_file()) else {
        let is_required = given.is_some() || wanted.iter().any(|it| has_feature(it.0));
        let level = if is_required { "error" } else { "warning" };
        let names = wanted.iter().map(|it| it.1).collect::<Vec<_>>().join(", ");
        let file = PathBuf::from(include).join(landmark);
        println!(
            "cargo::{level}=to generate {names}, set {variable} to {folder}, which has {}",
            file.display()
        );
        return Ok(());
    };
    for &(feature, dialect, file) in wanted {
        let build = odsgen::Build::new(file).include(include).include("overlays").dialect(dialect);
        build.hooks(odsgen::Hooks::Optional).generate(format!("{dialect}.rs"))?;
        println!("cargo::rustc-cfg={feature}");
    }
    Ok(())
}

fn main() -> Result<(), odsgen::Error> {
    PROJECTS.iter().try_for_each(generate)
}
