//! The `odsgen` command, with real files.

use std::fs;
use std::process::{Command, Stdio};

use expect_test::expect;
use tempfile::TempDir;

const TOY: &str = r#"include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
def NopOp : Op<Toy, "nop"> { let hasVerifier = 1; }
"#;

struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::Builder::new().prefix("ods gén").tempdir().unwrap());
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn command(&self, folder: &str, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_odsgen"));
        command.current_dir(self.0.path().join(folder)).args(args.split(' '));
        command
    }

    /// The exit status, then what was printed.
    fn run_in(&self, folder: &str, args: &str) -> String {
        let output = self.command(folder, args).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        format!("exit {}\n{printed}", output.status.code().unwrap())
    }

    fn run(&self, args: &str) -> String {
        self.run_in(".", args)
    }
}

#[test]
fn records_as_json() {
    let project =
        Project::new(&[("a.td", "class C { bits<2> b = 2; } def o; def A : C { dag d = (o \"s\":$n, ?); }")]);
    expect![[r#"
        exit 0
        {"!instanceof":{"C":["A"]},"!tablegen_json_version":1,"A":{"!anonymous":false,"!fields":[],"!locs":["a.td:1"],"!name":"A","!superclasses":["C"],"b":[0,1],"d":{"args":[["s","n"],[null,null]],"operator":{"def":"o","kind":"def","printable":"o"},"kind":"dag","printable":"(o \"s\":$n, ?)"}},"o":{"!anonymous":false,"!fields":[],"!locs":["a.td:1"],"!name":"o","!superclasses":[]}}
    "#]].assert_eq(&project.run("records a.td"));
}

#[test]
fn includes_are_found_here_then_in_folders_then_embedded() {
    let project = Project::new(&[
        ("odsgen.toml", "includes = [\"configured\"]\ndefines = [\"A\"]"),
        (
            "src/main.td",
            "include \"x.td\"\ninclude \"y.td\"\ninclude \"z.td\"\ninclude \"mlir/IR/OpBase.td\"\ndefvar all = [X, Y, Z, I32];",
        ),
        ("src/x.td", "def X;"),
        ("given/x.td", "wrong"),
        ("given/y.td", "#ifdef B\ndef Y;\n#endif"),
        ("configured/y.td", "wrong"),
        ("configured/z.td", "#ifdef A\ndef Z;\n#endif"),
    ]);
    let printed = project.run_in("src", "records --count main.td -I ../given -DB");
    assert!(printed.starts_with("exit 0"), "{printed}");
}

#[test]
fn a_file_beside_the_includer_comes_after_those_that_tblgen_would_take() {
    let project = Project::new(&[
        ("src/main.td", "include \"x.td\"\ninclude \"y.td\"\ninclude \"z.td\"\ndefvar all = [X, Y, Z];"),
        ("given/x.td", "def X;"),
        ("src/x.td", "wrong"),
        ("src/y.td", "def Y;"),
        ("given/z.td", "def Z;"),
        ("src/z.td", "def Z;"),
    ]);
    expect![[r#"
        exit 0
        3
        warning: this includes `given/x.td`, not `src/x.td`
         --> src/main.td:1:9
          |
        1 | include "x.td"
          |         ^^^^^^
          |
          = note: as in tblgen, the current folder and the include folders come before the includer's
          = help: to take the other, rename it or list its folder first
    "#]]
    .assert_eq(&project.run("records --count src/main.td -I given"));
}

#[test]
fn a_define_is_a_plain_name() {
    let project = Project::new(&[("a.td", "def A;")]);
    expect![[r#"
        exit 1
        error: `X=1` cannot be defined for `#ifdef`
         |
         = help: names have no values in TableGen: define just `X`
        exit 1
        error: `1a` cannot be defined for `#ifdef`
         |
         = note: a name has letters, digits and `_`, and does not start with a digit
    "#]]
    .assert_eq(&["-DX=1", "-D1a"].map(|it| project.run(&format!("records a.td {it}"))).concat());
}

#[test]
fn a_comment_may_have_bytes_that_are_not_utf_8() {
    let project = Project::new(&[]);
    project.write("latin.td", b"// caf\xe9\n/* \xe9 */ def A;");
    assert_eq!(project.run("records --count latin.td"), "exit 0\n1\n");
}

#[test]
fn no_output_replaces_what_a_person_wrote_or_another_output() {
    let project = Project::new(&[("toy.td", TOY), ("hooks.rs", "// mine")]);
    let commands = [
        "stubs toy.td -o hooks.rs",
        "stubs toy.td -o new.rs",
        "stubs toy.td -o new.rs",
        "gen toy.td -o x --depfile ./x",
        "gen toy.td -o x --depfile toy.td",
    ];
    expect![[r#"
        exit 1
        error: `hooks.rs` may hold hooks that you wrote, so it will not be overwritten; name a new file
        exit 0
        exit 0
        exit 1
        error: `x` cannot be both the output and the depfile
        exit 1
        error: `toy.td` is an input, so it will not be overwritten
    "#]]
    .assert_eq(&commands.map(|it| project.run(it)).concat());
    assert_eq!((project.read("hooks.rs"), project.read("toy.td")), ("// mine".into(), TOY.into()));
    assert!(!project.0.path().join("x").exists());
}

#[test]
fn a_dash_is_standard_output() {
    let project = Project::new(&[("toy.td", TOY)]);
    assert_eq!(project.run("gen toy.td -o -"), project.run("gen toy.td"));
    assert!(!project.0.path().join("-").exists());
}

#[test]
#[cfg(unix)]
fn a_depfile_escapes_what_make_would_misread() {
    let project = Project::new(&[("a:b#$.td", TOY)]);
    assert_eq!(project.run("gen a:b#$.td -o c:d.rs --depfile -"), "exit 0\nc\\:d.rs: a\\:b\\#$$.td\n");
}

#[test]
fn generated_rust_is_laid_out_unless_told_not_to() {
    let project = Project::new(&[("toy.td", include_str!("layout.td"))]);
    assert_eq!(project.run("gen toy.td -o toy.rs"), "exit 0\n");
    let formatted = project.read("toy.rs");
    // How descriptors are spelt is not this test's concern.
    let is_descriptor = |item: &&str| {
        item.lines().any(|line| line.starts_with("    static ") || line.starts_with("    pub static "))
    };
    let items: String = formatted.split_inclusive("\n\n").filter(|item| !is_descriptor(item)).collect();
    expect_test::expect_file!["layout.txt"].assert_eq(&items);

    assert_eq!(project.run("gen toy.td -o toy.rs --no-format"), "exit 0\n");
    let plain = project.read("toy.rs");
    assert!(plain.lines().count() < 12 && syn::parse_file(&plain).is_ok(), "{plain}");
}

#[test]
fn the_runtime_is_named_as_the_crate_of_the_output_names_it() {
    let manifest = "[dependencies]\nmy-ir = { package = \"odsgen-ir\" }";
    let project = Project::new(&[("toy.td", TOY), ("user/Cargo.toml", manifest)]);
    for command in ["gen", "stubs"] {
        assert_eq!(project.run(&format!("{command} toy.td -o user/{command}.rs")), "exit 0\n");
        let rust = project.read(&format!("user/{command}.rs"));
        assert!(rust.contains("my_ir::") && !rust.contains("odsgen_ir"), "{rust}");
    }
}

#[test]
fn bad_files() {
    let project = Project::new(&[("loop.td", "include \"loop.td\"")]);
    project.write("latin.td", b"defvar a = \"caf\xe9\";\n");
    let printed = ["records loop.td", "records latin.td", "records lop.td"].map(|args| project.run(args));
    expect![[r#"
        exit 1
        error: `loop.td` includes itself without end
         --> loop.td:1:9
          |
        1 | include "loop.td"
          |         ^^^^^^^^^
          |
          = help: guard the file with `#ifndef NAME`, `#define NAME` and `#endif`
        exit 1
        error: `latin.td` is not valid UTF-8
         --> latin.td:1:16
          |
        1 | defvar a = "caf�";
          |                ^
          |
          = help: save the file as UTF-8
        exit 1
        error: cannot find the file `lop.td`
         |
         = note: looked in `.`, and among odsgen's own definitions
         = help: did you mean `loop.td`?
    "#]]
    .assert_eq(&printed.concat());
}

#[test]
fn bad_configuration() {
    let project = Project::new(&[
        ("a.td", ""),
        ("key.toml", "include = []"),
        ("path.toml", "[dialects]\narith = \"crate::\""),
    ]);
    let printed =
        ["key.toml", "path.toml"].map(|config| project.run(&format!("records a.td --config {config}")));
    expect![[r#"
        exit 1
        error: there is no setting `include`
         --> key.toml:1:1
          |
        1 | include = []
          | ^^^^^^^
          |
          = note: the settings are `includes`, `defines`, `dialect`, `hooks`, `types`, `dialects`
          = help: did you mean `includes`?
        exit 1
        error: `crate::` is not a Rust path
         --> path.toml:2:9
          |
        2 | arith = "crate::"
          |         ^^^^^^^^^
    "#]]
    .assert_eq(&printed.concat());
}

#[test]
fn values_of_the_wrong_kind_in_the_configuration_are_located() {
    let project = Project::new(&[("a.td", "")]);
    let faults = [
        ("includes = \"defs\"", "1:12"),
        ("defines = [\"A\", 2]", "1:17"),
        ("hooks = \"maybe\"", "1:9"),
        ("hooks = true", "1:9"),
        ("types = 3", "1:9"),
        ("[types]\nA = 1", "2:5"),
        ("[types]\nA.B = \"u8\"", "2:1"),
        ("\u{feff}# \u{e9}\r\n\tdialect = []\r\n", "2:12"),
        ("dialect = ", "1:11"),
    ];
    for (text, place) in faults {
        project.write("odsgen.toml", text);
        let printed = project.run("records a.td");
        assert!(
            printed.starts_with("exit 1") && printed.contains(&format!("odsgen.toml:{place}\n")),
            "{printed}"
        );
    }
}

#[test]
fn one_run_finds_all_faults_in_the_configuration() {
    let config = "defines = [1, \"A\", true]\ndialect = 2\nhooks = \"no\"\n[types]\nA = 3\nB = \"<\"";
    let printed = Project::new(&[("a.td", ""), ("odsgen.toml", config)]).run("records a.td");
    let lines: Vec<_> = printed.lines().filter(|it| it.starts_with("error") || it.contains("-->")).collect();
    expect![[r#"
        error: invalid type: integer `1`, expected a string
         --> odsgen.toml:1:12
        error: invalid type: boolean `true`, expected a string
         --> odsgen.toml:1:20
        error: invalid type: integer `2`, expected a string
         --> odsgen.toml:2:11
        error: `hooks` is either "required" or "optional"
         --> odsgen.toml:3:9
        error: invalid type: integer `3`, expected a string
         --> odsgen.toml:5:5
        error: `<` is not a Rust type
         --> odsgen.toml:6:5"#]]
    .assert_eq(&lines.join("\n"));
}

#[test]
fn bad_usage_exits_with_two() {
    for args in ["gen", "gen a.td --hooks maybe", "gen a.td --check", "frobnicate"] {
        assert!(Project::new(&[]).run(args).starts_with("exit 2"), "{args}");
    }
}

#[test]
fn messages_as_json() {
    let project = Project::new(&[("a.td", "class Shape;\ndef A : Shap;")]);
    expect![[r#"
        exit 1
        {"helps":["did you mean `Shape`?"],"labels":[],"message":"there is no class named `Shap`","notes":[],"rendered":"error: there is no class named `Shap`\n --> a.td:2:9\n  |\n2 | def A : Shap;\n  |         ^^^^\n  |\n  = help: did you mean `Shape`?\n","severity":"error","span":{"column":9,"end_column":13,"end_line":2,"file":"a.td","line":2}}
    "#]].assert_eq(&project.run("check a.td --message-format json"));
}

#[test]
fn check_lists_hooks() {
    expect![[r#"
        exit 0
        `toy` has 1 op and no errors.

        1 hook to implement, which `odsgen stubs` writes out:
          toy.td:3:34: impl Verify for NopOp, for `hasVerifier` of `toy.nop`
    "#]]
    .assert_eq(&Project::new(&[("toy.td", TOY)]).run("check toy.td"));
}

#[test]
fn output_is_replaced_only_by_something_new_and_whole() {
    let project = Project::new(&[("main.td", "include \"my toy.td\""), ("my toy.td", TOY)]);
    let modified = || fs::metadata(project.0.path().join("out.rs")).unwrap().modified().unwrap();
    assert_eq!(project.run("gen main.td -o out.rs --depfile out.d"), "exit 0\n");
    assert_eq!(project.read("out.d"), "out.rs: main.td my\\ toy.td\n");
    let (first, written) = (project.read("out.rs"), modified());
    assert!(first.contains("struct NopOp"));
    assert_eq!(project.run("gen main.td -o out.rs"), "exit 0\n");
    assert_eq!(project.run("gen main.td -o out.rs --check"), "exit 0\n");
    project.write("crlf.rs", first.replace('\n', "\r\n"));
    assert_eq!(project.run("gen main.td -o crlf.rs --check"), "exit 0\n");
    assert!(project.run("gen main.td -o ./main.td").contains("is an input"));

    project.write("my toy.td", TOY.replace("nop", "idle"));
    assert!(
        project.run("gen main.td -o out.rs --check").starts_with("exit 1\nerror: `out.rs` is out of date")
    );
    project.write("my toy.td", "def");
    assert!(project.run("gen main.td -o out.rs").starts_with("exit 1"));
    assert_eq!((project.read("out.rs"), modified()), (first, written));
}

#[test]
#[cfg(unix)]
fn dev_stdout_is_standard_output_wherever_that_leads() {
    let project = Project::new(&[("toy.td", TOY), ("log", "before\n")]);
    let log = fs::File::options().append(true).open(project.0.path().join("log")).unwrap();
    assert!(project.command(".", "doc toy.td -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(project.read("log"), project.run("doc toy.td").replacen("exit 0", "before", 1));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new(&[("a.td", "foreach i = !range(9999) in def A # i;")]);
    let mut child = project.command(".", "records a.td").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_name_of_the_base_classes_suggests_its_include() {
    let project =
        Project::new(&[("a.td", &format!("{TOY}def A : Op<Toy, \"a\", [Pure]>;\ndef : Pat<(A), (A)>;"))]);
    expect![[r#"
        exit 1
        error: there is no record or variable named `Pure`
         --> a.td:4:23
          |
        4 | def A : Op<Toy, "a", [Pure]>;
          |                       ^^^^
          |
          = help: add `include "mlir/Interfaces/SideEffectInterfaces.td"` above, which defines it

        error: there is no class named `Pat`
         --> a.td:5:7
          |
        5 | def : Pat<(A), (A)>;
          |       ^^^
          |
          = help: add `include "mlir/IR/PatternBase.td"` above, which defines it
    "#]]
    .assert_eq(&project.run("check a.td"));
}

#[test]
fn the_reference_of_a_dialect() {
    let project = Project::new(&[("Shop.td", include_str!("reference/Shop.td"))]);
    assert_eq!(project.run("doc Shop.td -o shop.md"), "exit 0\n");
    expect_test::expect_file!["reference/shop.md"].assert_eq(&project.read("shop.md"));

    let rust = project.run("gen Shop.td");
    let in_rustdoc = |line: &str| rust.contains(&format!("/// {line}\n"));
    for line in project.read("shop.md").lines() {
        assert!(!line.starts_with(['*', '`']) || line.contains(" in Rust. ") || in_rustdoc(line), "{line}");
    }
    assert!(in_rustdoc("Defined at `Shop.td:35`."));
    assert!(in_rustdoc("The attribute `count` (`12` by default): i32 integer"));
}

#[test]
fn new_refuses_what_it_cannot_make() {
    let project = Project::new(&[("taken/notes.txt", "kept")]);
    let commands = ["new 3d", "new caf\u{e9}", "new builtin", "new fn", "new a --path taken"];
    expect![[r#"
        exit 1
        error: `3d` cannot name a dialect: it must start with an ASCII letter
        exit 1
        error: `café` cannot name a dialect: it may have only ASCII letters, digits, `-` and `_`
        exit 1
        error: `builtin` cannot name a dialect: the name is taken
        exit 1
        error: `cargo new` failed: invalid package name `fn`: it is a Rust keyword
        exit 1
        error: `taken` is not a checkout of odsgen
    "#]]
    .assert_eq(&commands.map(|command| project.run(command)).concat());
    assert!(project.run("new taken").contains("already exists"));
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 1);
    assert_eq!(fs::read_dir(project.0.path().join("taken")).unwrap().count(), 1);
}

#[test]
fn new_names_everything_after_its_folder() {
    let project = Project::new(&[]);
    assert!(project.run("new my-lang --git ../mirror --rev 1f").starts_with("exit 0"));
    assert!(
        project.read("my-lang/Cargo.toml").contains("\nodsgen-ir = { git = \"../mirror\", rev = \"1f\" }\n")
    );
    assert!(project.read("my-lang/src/bin/my-lang-opt.rs").contains("my_lang::register"));
    assert!(project.run("doc my-lang/defs/MyLangOps.td").contains("`my_lang.div`"));
}

#[test]
fn files_are_found_where_the_build_of_the_crate_finds_them() {
    let project = Project::new(&[
        ("Cargo.toml", "[workspace]"),
        ("odsgen.toml", "includes = ['vendor']"),
        ("vendor/Base.td", "def A; def B; def C;"),
        ("given/Base.td", "def A; def B;"),
        ("toy/Cargo.toml", "[package]"),
        ("toy/Root.td", ""),
        ("toy/defs/Base.td", "def A;"),
        ("toy/defs/ops/Ops.td", "include \"Base.td\"\ninclude \"Root.td\""),
        ("toy/src/lib.rs", ""),
    ]);
    assert_eq!(project.run_in("toy", "records --count ops/Ops.td"), "exit 0\n1\n");
    assert_eq!(project.run_in("toy/src", "records --count ops/Ops.td"), "exit 0\n1\n");
    assert_eq!(project.run_in("toy", "records --count ops/Ops.td -I ../given"), "exit 0\n2\n");
}

#[test]
fn a_configuration_that_is_named_brings_its_own_defs() {
    let project = Project::new(&[
        ("here/Cargo.toml", "[package]"),
        ("here/defs/Base.td", "def A;"),
        ("here/settings/other.toml", ""),
        ("loose.toml", ""),
        ("there/odsgen.toml", ""),
        ("there/defs/Base.td", "def A; def B;"),
    ]);
    assert_eq!(
        project.run_in("here", "records --count --config ../there/odsgen.toml Base.td"),
        "exit 0\n2\n"
    );
    assert_eq!(project.run("records --count --config there/odsgen.toml Base.td"), "exit 0\n2\n");
    assert_eq!(project.run("records --count --config here/settings/other.toml Base.td"), "exit 0\n1\n");
    assert_eq!(project.run_in("here", "records --count --config ../loose.toml Base.td"), "exit 0\n1\n");
}

#[test]
fn defs_is_searched_beside_a_configuration_but_not_in_a_bare_workspace() {
    let project = Project::new(&[("Cargo.toml", "[workspace]"), ("defs/Ops.td", "def A;")]);
    assert!(project.run("records --count Ops.td").contains("cannot find the file `Ops.td`"));
    project.write("odsgen.toml", "");
    assert_eq!(project.run("records --count Ops.td"), "exit 0\n1\n");
}
