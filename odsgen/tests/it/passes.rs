//! `Passes.td`: its Rust, its reference and its faults.

use std::path::{Path, PathBuf};

use expect_test::expect;
use odsgen::{Compiler, Hooks, Options, emit, reference};
use odsgen_test_support::mlir;

const INCLUDE: &str = "include \"mlir/Pass/PassBase.td\"\n";

#[test]
fn a_pass_becomes_a_struct_and_a_section() {
    let text = r#"def Tile : Pass<"tile", "func::FuncOp"> {
      let summary = "Tile \"loops\"";
      let constructor = "createTilePass()";
      let dependentDialects = ["scf::SCFDialect", "memref::MemRefDialect"];
      let options = [
        Option<"fn", "name", "std::string", "\"a;  b\"", "A name,  spaced">,
        Option<"limit", "limit", "int64_t", "std::numeric_limits<int64_t>::min()", "">,
        ListOption<"sizes", "sizes", "unsigned", "The sizes">
      ];
      let statistics = [Statistic<"numTiled", "num-tiled", "Loops">];
    }"#;
    let options = Options { dialects: [("scf".into(), "crate::scf".into())].into(), ..Options::default() };
    let model = crate::model(&[INCLUDE, text].concat(), &options).unwrap();
    let rust = emit::formatted_rust(&model, Hooks::Required);
    expect![[r#"
            ir::declare_pass! {
                /// `--tile`: Tile "loops"
                ///
                /// Defined at `t.td:2`.
                pub struct Tile("tile", "Tile \"loops\"") on ir::pass::Anchor::Op("func::FuncOp");
                dialects [
                    crate::scf::register,
                ];
                options {
                    /// The option `name`: A name, spaced
                    fn_: ::std::string::String = "a;  b".into(), "name", "A name, spaced";
                    /// The option `limit`.
                    limit: i64 = -9223372036854775808, "limit", "";
                    /// The option `sizes`: The sizes
                    sizes: ::std::vec::Vec<u32> = ::std::vec::Vec::new(), "sizes", "The sizes";
                }
                statistics {
                    /// The statistic `num-tiled`: Loops
                    num_tiled, "num-tiled", "Loops";
                }
                hook rt::RunPassHook::<Tile>::required();
            }

            /// Every pass, for a tool to offer.
            pub const PASSES: &[ir::Pass] = &[Tile::PASS];
        }
    "#]]
    .assert_eq(&rust[rust.find("    ir::declare_pass").unwrap()..]);
    assert!(reference::markdown(&model).contains("| `sizes` | `Vec<u32>` |  | The sizes |"));
    expect![[r#"
        [
            "the C++ constructor of `tile`",
            "registering `memref::MemRefDialect` for `tile`: `dialects` gives it no path",
        ]
    "#]]
    .assert_debug_eq(&model.omitted.iter().map(|it| &it.what).collect::<Vec<_>>());
}

#[test]
fn faults_are_located() {
    let text = r#"def A : Pass<"a b">;
def B : Pass<"b"> { let options = [Option<"x", "x", "uint8_t", "256", "">, Option<"X", "x", "bool", "", "">]; }
def C : Pass<"b">;"#;
    let errors = crate::model(&[INCLUDE, text].concat(), &Options::default()).unwrap_err();
    let heads = errors.lines().filter(|line| line.starts_with("error") || line.contains("-->"));
    expect![[r#"
        error: `a b` cannot name a pass
         --> t.td:2:15
        error: `256` is no value of `uint8_t`
         --> t.td:3:65
        error: two fields of this pass are called `x`
         --> t.td:3:84
        error: two options are called `x`
         --> t.td:3:89
        error: two passes are called `b`
         --> t.td:4:15"#]]
    .assert_eq(&heads.collect::<Vec<_>>().join("\n"));
}

fn files_of_passes(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { files_of_passes(&path) } else { vec![path] });
    found.filter(|path| path.to_string_lossy().ends_with("Passes.td")).collect()
}

#[test]
#[ignore = "needs MLIR 22"]
fn all_passes_of_mlir_generate() {
    let count = |file: &PathBuf| {
        let mut compiler = Compiler::default();
        compiler.options.includes = vec![mlir::include()];
        compiler.formatted_rust(&[file]).unwrap().matches("declare_pass!").count()
    };
    assert!(files_of_passes(&mlir::include().join("mlir")).iter().map(count).sum::<usize>() > 250);
}
