//! What MLIR writes, and what it makes of ours.

use odsgen_ir::bytecode;
use odsgen_test_support::mlir;

use super::{context, samples, written};

fn mlir_opt(flag: &str, input: &[u8]) -> Vec<u8> {
    let flags: Vec<_> = ["--allow-unregistered-dialect"].into_iter().chain(flag.split(' ')).collect();
    mlir::run_binary("mlir-opt", &flags, input).unwrap()
}

/// MLIR lists the users of a value in the order of its uses.
fn as_mlir_shows(bytes: &[u8]) -> String {
    String::from_utf8(mlir_opt(
        "--mlir-print-op-generic --mlir-print-debuginfo --mlir-print-value-users",
        bytes,
    ))
    .unwrap()
}

#[test]
#[ignore = "needs MLIR under MLIR_PREFIX"]
fn each_version_is_read_and_written_again_as_the_same_ir() {
    let all: String = samples().collect();
    for version in 0..=6 {
        let theirs = mlir_opt(&format!("--emit-bytecode --emit-bytecode-version={version}"), all.as_bytes());
        let ctx = &mut context();
        let module = bytecode::read(ctx, "t", theirs.clone()).unwrap();
        assert_eq!(as_mlir_shows(&written(ctx, module)), as_mlir_shows(&theirs), "version {version}");
    }
}
