odsgen_macros::include_ops!("function.td");

fn main() {}
