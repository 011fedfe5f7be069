//! A crate outside the workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const FOLDER: &str = "user cräte";

/// A crate that depends on this checkout by path. All such crates share one target folder.
pub struct UserCrate(PathBuf);

/// The target folder that crates outside the workspace share, in the tests' scratch folder.
pub fn shared_target(scratch: &str) -> PathBuf {
    Path::new(scratch).join(FOLDER).join("target")
}

impl UserCrate {
    /// Makes the crate in the tests' scratch folder. In `dependencies`, which follow that on `odsgen-ir`,
    /// `ROOT` stands for the checkout.
    pub fn new(scratch: &str, name: &str, dependencies: &str) -> Self {
        let workspace = crate::manual::root();
        let this = Self(Path::new(scratch).join(FOLDER).join(name));
        let package = format!("[workspace]\n[package]\nname = \"{name}\"\nedition = \"2024\"\n");
        let dependencies = format!("[dependencies]\nodsgen-ir.path = 'ROOT/odsgen-ir'\n{dependencies}\n");
        this.write("Cargo.toml", &(package + &dependencies.replace("ROOT", &workspace.to_string_lossy())));
        fs::copy(workspace.join("Cargo.lock"), this.0.join("Cargo.lock")).unwrap();
        this
    }

    /// Where a file of the crate is.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    /// Writes a file of the crate.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs a Cargo command in the crate.
    pub fn cargo(&self, command: &str) -> Output {
        let args = [command, "--offline", "--color=never", "--target-dir=../target"];
        Command::new(env!("CARGO")).args(args).current_dir(&self.0).output().unwrap()
    }

    /// What the crate's binary prints. It must build and succeed.
    #[track_caller]
    pub fn run(&self) -> String {
        let output = self.cargo("run");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}
