//! Reads, verifies, transforms and prints MLIR, with the shipped dialects.

use odsgen_dialects::{affine, gml_st, linalg, scf};

fn main() -> std::process::ExitCode {
    let passes = [
        affine::LOWER,
        scf::TO_CF,
        gml_st::TO_SCF,
        linalg::CONVERT_TO_LOOPS,
        linalg::FUSE_RESHAPE_BY_EXPANSION,
        linalg::GENERALIZE_NAMED_OPS,
    ];
    odsgen_opt::main_with_passes(odsgen_dialects::register, &passes)
}
