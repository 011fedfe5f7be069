odsgen_macros::include_ops!("misspelt_operand.td");

fn main() {}
