odsgen_macros::include_ops!("Ops.td");

fn misuse(ty: odsgen_ir::Type) {
    let _ = ScaleOp::build(ty, 2);
}

fn main() {}
