//! The macro and the build script, as Cargo runs them in a crate of their own.

use odsgen_test_support::UserCrate;

const OPS: &str = "include \"Base.td\"\n#ifdef NOP\ndef NopOp : Op<Toy, \"nop\">;\n#endif\n";
const BASE: &str = "include \"mlir/IR/OpBase.td\"\ndef Toy : Dialect { let name = \"toy\"; }\n";
const CONFIG: &str = "includes = [\"shared\"]\ndefines = [\"NOP\"]\n";

struct Crate(UserCrate);

impl Crate {
    fn new(name: &str, dependency: &str) -> Crate {
        let this = Crate(UserCrate::new(env!("CARGO_TARGET_TMPDIR"), name, dependency));
        this.write("defs/Ops.td", OPS);
        this.write("shared/Base.td", BASE);
        this.write("odsgen.toml", CONFIG);
        this
    }

    fn write(&self, path: &str, text: &str) {
        self.0.write(path, text);
    }

    /// Whether `cargo check` had anything to do, or else its errors without their indentation.
    fn check(&self) -> Result<bool, String> {
        let output = self.0.cargo("check");
        let log = String::from_utf8(output.stderr).unwrap();
        match output.status.success() {
            true => Ok(log.contains("Checking") || log.contains("Compiling")),
            false => Err(log.lines().map(|line| format!("{}\n", line.trim())).collect()),
        }
    }

    fn follows_its_inputs(&self) {
        assert_eq!(self.check(), Ok(true));
        self.write("defs/Unused.td", "def Unused;");
        assert_eq!(self.check(), Ok(false));

        self.write("shared/Base.td", &BASE.replace("Dialect", "Dialet"));
        let errors = self.check().unwrap_err();
        let expected = "error: there is no class named `Dialet`\n--> shared/Base.td:2:11\n";
        assert!(errors.contains(expected) && errors.contains("did you mean `Dialect`?"), "{errors}");
        self.write("shared/Base.td", BASE);
        assert_eq!(self.check(), Ok(true));

        self.write("odsgen.toml", &CONFIG.replace("NOP", "OTHER"));
        let errors = self.check().unwrap_err();
        assert!(errors.contains("NopOp"), "{errors}");
    }

    #[cfg(unix)]
    fn notices_new_files_and_repointed_links(&self) {
        let lacks_the_op = || assert!(self.check().unwrap_err().contains("NopOp"));
        let settles = || assert!((0..3).any(|_| !self.check().unwrap()));
        let base = format!("#define NOP\n{BASE}");
        let link = self.0.path("defs/linked");
        let point_at = |folder| {
            _ = std::fs::remove_file(&link);
            std::os::unix::fs::symlink(self.0.path(folder), &link).unwrap();
        };
        std::fs::remove_file(self.0.path("odsgen.toml")).unwrap();
        self.write("older/Base.td", BASE);
        self.write("newer/Base.td", &base);
        self.write("defs/Ops.td", &OPS.replace("Base.td", "linked/Base.td"));
        point_at("newer");
        settles();

        self.write("odsgen.toml", "dialect = \"other\"\nhooks = \"maybe\"");
        assert!(self.check().unwrap_err().contains("odsgen.toml:2"));
        std::fs::remove_file(self.0.path("odsgen.toml")).unwrap();
        settles();

        point_at("older");
        lacks_the_op();
        std::fs::remove_file(link).unwrap();
    }
}

#[test]
fn the_macro_follows_its_inputs() {
    let user = Crate::new("by-macro", "odsgen-macros.path = 'ROOT/odsgen-macros'");
    let call =
        "pub mod toy { odsgen_macros::include_ops!(\"Ops.td\", hooks = \"optional\", dialect = \"toy\"); }";
    user.write("src/lib.rs", &format!("{call}\npub use toy::NopOp;"));
    user.follows_its_inputs();
    #[cfg(unix)]
    user.notices_new_files_and_repointed_links();

    user.write("src/lib.rs", &call.replace("optional", "maybe"));
    assert!(user.check().unwrap_err().contains("`hooks` is either"));

    user.write("src/lib.rs", call);
    user.write("odsgen.toml", CONFIG);
    let rule = "include \"mlir/IR/PatternBase.td\"\ndef : Pat<(NopOp $x), (NopOp)>;";
    user.write("defs/Ops.td", &format!("{OPS}{rule}"));
    let errors = user.check().unwrap_err();
    assert!(errors.contains("`toy.nop` takes 0 arguments, and has 1 here\n--> defs/Ops.td:6:12"), "{errors}");
    the_runtime_may_be_renamed();
}

/// Part of the test above, since crates that share a target folder rebuild when another's new file is noticed.
fn the_runtime_may_be_renamed() {
    let user = Crate::new("renamed", "");
    let root = odsgen_test_support::manual::root();
    let manifest = r#"
        [workspace]
        [package]
        name = "renamed"
        edition = "2024"
        [dependencies]
        my-ir = { package = "odsgen-ir", path = 'ROOT/odsgen-ir' }
        odsgen-macros.path = 'ROOT/odsgen-macros'"#;
    user.write("Cargo.toml", &manifest.replace("ROOT", &root.to_string_lossy()));
    user.write("defs/Ops.td", include_str!("../../../tests/generated/defs/placement.td"));
    let linalg =
        "pub mod linalg { odsgen_macros::include_ops!(\"LinalgNamedOps.tc\", hooks = \"optional\"); }";
    user.write("src/lib.rs", &format!("pub mod p {{ odsgen_macros::include_ops!(\"Ops.td\"); }}\n{linalg}"));
    assert_eq!(user.check(), Ok(true));
}

#[test]
fn the_build_script_follows_its_inputs() {
    let dependency = "[build-dependencies]\nodsgen = { path = 'ROOT/odsgen', default-features = false }";
    let user = Crate::new("by-script", dependency);
    user.write("build.rs", "fn main() { odsgen::Build::new(\"Ops.td\").generate(\"toy.rs\").unwrap(); }");
    user.write(
        "src/lib.rs",
        "pub mod toy { include!(concat!(env!(\"OUT_DIR\"), \"/toy.rs\")); }\npub use toy::NopOp;",
    );
    user.follows_its_inputs();
    #[cfg(unix)]
    user.notices_new_files_and_repointed_links();
}
