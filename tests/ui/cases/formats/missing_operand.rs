odsgen_macros::include_ops!("missing_operand.td");

fn main() {}
