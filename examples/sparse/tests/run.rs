//! The example, on the shipped definitions and on MLIR's own.

use std::process::Command;

use expect_test::expect;
use odsgen_test_support::{UserCrate, mlir};

const MAIN: &str = include_str!("../src/main.rs");
const MACRO: &str = "odsgen_macros::include_ops!(\"SparseTensorOps.td\", hooks = \"optional\");";
const FUNC: &str =
    "odsgen-dialects = { path = 'ROOT/generated', default-features = false, features = ['func'] }";
const BUILD_SCRIPT: &str = r#"fn main() {
    odsgen::Build::new("SparseTensorOps.td").hooks(odsgen::Hooks::Optional).generate("sparse.rs").unwrap();
}"#;

fn on_shipped_definitions() -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_sparse-example")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn builds_reads_and_verifies() {
    expect![[r#"
        module {
          func.func @gather(%arg0: tensor<8x8xf64>, %arg1: memref<?xf64>, %arg2: index) -> (memref<?xf64>, index) {
            %0 = sparse_tensor.convert %arg0 : tensor<8x8xf64> to tensor<8x8xf64, #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>>
            %1:2 = sparse_tensor.foreach in %0 init(%arg1, %arg2) : tensor<8x8xf64, #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>>, memref<?xf64>, index -> memref<?xf64>, index do {
            ^bb0(%arg3: index, %arg4: index, %arg5: f64, %arg6: memref<?xf64>, %arg7: index):
              %outBuffer, %newSize = sparse_tensor.push_back inbounds %arg7, %arg6, %arg5 : index, memref<?xf64>, f64
              sparse_tensor.yield %outBuffer, %newSize : memref<?xf64>, index
            }
            return %1#0, %1#1 : memref<?xf64>, index
          }
        }
        // convert takes tensor<8x8xf64>
        // foreach carries 2 values
        // push_back adds f64, inbounds: true
        // with an index as its value, `sparse_tensor.push_back` breaks its constraint: `value` has the element type of `inBuffer`
    "#]].assert_eq(&on_shipped_definitions());
}

fn on_upstream_definitions(name: &str, dependency: &str) -> UserCrate {
    let user = UserCrate::new(env!("CARGO_TARGET_TMPDIR"), name, &format!("{FUNC}\n{dependency}"));
    let folders = [mlir::include(), mlir::include().join("mlir/Dialect/SparseTensor/IR")];
    user.write("odsgen.toml", &format!("includes = {folders:?}"));
    user
}

#[test]
#[ignore = "needs MLIR 22"]
fn runs_on_mlirs_own_file_through_the_macro_and_a_build_script() {
    let by_macro = on_upstream_definitions("sparse-by-macro", "odsgen-macros.path = 'ROOT/odsgen-macros'");
    by_macro.write("src/main.rs", MAIN);
    let printed = by_macro.run();
    mlir::opt(&[], &printed);

    let dependency = "[build-dependencies]\nodsgen = { path = 'ROOT/odsgen', default-features = false }";
    let by_script = on_upstream_definitions("sparse-by-script", dependency);
    by_script.write("build.rs", BUILD_SCRIPT);
    by_script
        .write("src/main.rs", &MAIN.replace(MACRO, "include!(concat!(env!(\"OUT_DIR\"), \"/sparse.rs\"));"));
    assert_eq!(by_script.run(), printed);

    // The two files word the broken constraint differently, and that is the last line.
    let (shared, refusal) = printed.trim_end().rsplit_once('\n').unwrap();
    assert!(on_shipped_definitions().starts_with(shared));
    assert!(refusal.ends_with("value type matches element type of inBuffer"), "{refusal}");
}
