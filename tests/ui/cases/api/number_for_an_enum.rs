odsgen_macros::include_ops!("Ops.td");

fn misuse(input: odsgen_ir::Value) {
    let _ = ScaleOp::build(input, 2).mode(1);
}

fn main() {}
