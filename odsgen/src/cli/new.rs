//! `odsgen new`: a crate with a small dialect, a hook, an opt tool and tests.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clap::ArgMatches;
use heck::{ToSnakeCase, ToUpperCamelCase};

use super::origin::Origin;
use super::print;
use crate::{Error, output};

/// Each file's path and text. Both have placeholders between `@` signs.
const FILES: [(&str, &str); 5] = [
    ("defs/@Prefix@Ops.td", include_str!("../../template/Ops.td")),
    ("src/lib.rs", include_str!("../../template/lib.rs.in")),
    ("src/bin/@name@-opt.rs", include_str!("../../template/opt.rs.in")),
    ("tests/ops.rs", include_str!("../../template/test.rs.in")),
    ("example.mlir", include_str!("../../template/example.mlir")),
];

/// Each crate, and its further keys. By default, `odsgen-opt` would build all the shipped dialects.
const DEPENDENCIES: [(&str, &str); 3] =
    [("odsgen-ir", ""), ("odsgen-macros", ""), ("odsgen-opt", ", default-features = false")];

const PROFILE: &str = "\
# Quicker first builds. Your own code keeps its debug information.
[profile.dev.package.\"*\"]
debug = false
incremental = false

";

/// Names that would hide a crate, a module or a dialect that the new crate uses.
const TAKEN: [&str; 8] =
    ["builtin", "core", "std", "odsgen", "odsgen_defs", "odsgen_ir", "odsgen_macros", "odsgen_opt"];

pub fn run(args: &ArgMatches) -> Result<(), Error> {
    let folder: &PathBuf = args.get_one("name").expect("clap requires it");
    let name = crate_name(folder)?;
    let origin = Origin::choose(args)?;
    let fill = |template: &str| {
        template
            .replace("@name@", name)
            .replace("@crate@", &name.replace('-', "_"))
            .replace("@dialect@", &name.to_snake_case())
            .replace("@Prefix@", &name.to_upper_camel_case())
    };
    cargo_new(folder)?;
    let fail = |error| Error::new(format!("cannot write in `{}`: {error}", folder.display()));
    for (path, text) in FILES {
        let path = folder.join(fill(path));
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(fail)?;
        output::write_if_changed(&path, &fill(text))?;
    }
    let manifest = folder.join("Cargo.toml");
    let lines =
        DEPENDENCIES.map(|(name, more)| format!("\n{name} = {{ {}{more} }}", origin.keys(name))).concat();
    let text = fs::read_to_string(&manifest).map_err(fail)?;
    // In a workspace, only the root may have profiles.
    let profile = if is_in_workspace(folder) { "" } else { PROFILE };
    let text = text.replace("[dependencies]", &format!("{profile}[dependencies]{lines}"));
    output::write_if_changed(&manifest, &text)?;
    print(|out| {
        writeln!(out, "Made `{}`, which takes odsgen's crates from {origin}.", folder.display())?;
        writeln!(out, "In that folder, try `cargo test` and `cargo run -- example.mlir`.")
    })
}

/// The last part of the path, if it can name a dialect too.
fn crate_name(folder: &Path) -> Result<&str, Error> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let fault = if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        "it must start with an ASCII letter"
    } else if !name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')) {
        "it may have only ASCII letters, digits, `-` and `_`"
    } else if TAKEN.contains(&name.to_snake_case().as_str()) {
        "the name is taken"
    } else {
        return Ok(name);
    };
    Err(Error::new(format!("`{}` cannot name a dialect: {fault}", folder.display())))
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn is_in_workspace(folder: &Path) -> bool {
    let root = cargo()
        .args(["locate-project", "--workspace", "--message-format=plain"])
        .current_dir(folder)
        .output();
    let root = root.map(|it| String::from_utf8_lossy(&it.stdout).trim_end().to_owned()).unwrap_or_default();
    !odsgen_output::is_same_file(Path::new(&root), &folder.join("Cargo.toml"))
}

/// Cargo refuses a folder that exists, joins an enclosing workspace and sets up version control.
fn cargo_new(folder: &Path) -> Result<(), Error> {
    let mut cargo = cargo();
    cargo.args(["new", "--lib", "--color=never", "--"]).arg(folder);
    let done = cargo.output().map_err(|error| Error::new(format!("cannot run `cargo new`: {error}")))?;
    if done.status.success() {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(&done.stderr);
    // What follows the first line is advice on Cargo's options, which this command does not have.
    let reason = printed.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(&printed);
    Err(Error::new(format!("`cargo new` failed: {reason}")))
}
