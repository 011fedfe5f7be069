odsgen_macros::include_ops!("Ops.td");

fn misuse(input: odsgen_ir::Value) {
    let _ = ScaleOp::build(input, "two");
}

fn main() {}
