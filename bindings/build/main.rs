//! Generates each binding from the user's checkout of its project, and an overlay if it needs one.

mod table;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use odsgen::{Build, Hooks};
use table::{Binding, PROJECTS, Project};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut builds, mut absent) = (BTreeMap::new(), BTreeMap::new());
    for project in &PROJECTS {
        absent.extend(project.bindings.iter().map(|it| (it.dialect, project.advice(it))));
        for (binding, build) in project.builds() {
            absent.remove(binding.dialect);
            builds.insert(binding.module, (binding, build));
        }
    }
    let (mut modules, mut calls) = (String::new(), String::new());
    for (module, (binding, build)) in builds {
        build.generate(format!("{module}.rs"))?;
        println!("cargo::rustc-cfg=binding={module:?}");
        if !binding.has_hooks {
            writeln!(modules, "/// The dialect `{}`.", binding.dialect)?;
            writeln!(modules, "pub mod r#{module} {{ generated!({module:?}); }}")?;
        }
        write!(calls, "r#{module}::register, ")?;
    }
    writeln!(modules, "const REGISTER: &[fn(&mut odsgen_ir::Context)] = &[{calls}];")?;
    writeln!(modules, "/// The dialects that this build lacks, each with a sentence on how to get it.")?;
    writeln!(modules, "pub const ABSENT: &[(&str, &str)] = &{:?};", Vec::from_iter(absent))?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("modules.rs"), modules)?)
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some()
}

impl Binding {
    fn is_wanted(&self) -> bool {
        has_feature(self.feature) || has_feature("available")
    }
}

impl Project {
    /// What to tell someone whose IR needs a binding that was not generated.
    fn advice(&self, binding: &Binding) -> String {
        let (Project { variable, folder, .. }, Binding { dialect, feature, .. }) = (self, binding);
        let feature =
            if binding.is_wanted() { String::new() } else { format!(" with the feature `{feature}`") };
        format!("for the binding of `{dialect}`, set {variable} to {folder}, and build this again{feature}")
    }

    /// How to generate each of its bindings that is wanted. There are none if its folder is missing.
    fn builds(&self) -> Vec<(&'static Binding, Build)> {
        println!("cargo::rerun-if-env-changed={}", self.variable);
        for binding in self.bindings {
            println!("cargo::rustc-check-cfg=cfg(binding, values({:?}))", binding.module);
        }
        let wanted: Vec<_> = self.bindings.iter().filter(|it| it.is_wanted()).collect();
        let Some(include) = self.include_folder(&wanted) else { return Vec::new() };
        wanted.into_iter().map(|binding| (binding, self.build(binding, &include))).collect()
    }

    /// Tells Cargo what to set if some bindings are wanted and the folder is missing.
    fn include_folder(&self, wanted: &[&Binding]) -> Option<PathBuf> {
        let Project { variable, folder, include, landmark, .. } = self;
        // Cargo runs this script in the crate's folder, so a relative path is taken from the shell's.
        let start = env::var_os("PWD").map(PathBuf::from).unwrap_or_default();
        let given = env::var_os(variable).map(|given| start.join(given).join(include));
        let found = given.clone().filter(|it| it.join(landmark).is_file());
        if found.is_none() && !wanted.is_empty() {
            let is_required = given.is_some() || wanted.iter().any(|it| has_feature(it.feature));
            let level = if is_required { "error" } else { "warning" };
            let names = wanted.iter().map(|it| it.module).collect::<Vec<_>>().join(", ");
            let file = Path::new(include).join(landmark);
            println!(
                "cargo::{level}=set {variable} to {folder}, which has {}, to generate {names}",
                file.display()
            );
        }
        found
    }

    fn build(&self, binding: &Binding, include: &Path) -> Build {
        let mut build = Build::default().dialect(binding.dialect).hooks(Hooks::Optional).no_format();
        build = build.include(include).include("overlays");
        for file in binding.files {
            let overlay = Path::new("overlays").join(file);
            build =
                build.file(if overlay.is_file() { overlay } else { include.join(self.dialects).join(file) });
        }
        binding.links.iter().fold(build, |build, &(dialect, module)| build.dialect_path(dialect, module))
    }
}
