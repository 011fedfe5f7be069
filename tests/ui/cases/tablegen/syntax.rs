odsgen_macros::include_ops!("syntax.td");

fn main() {}
