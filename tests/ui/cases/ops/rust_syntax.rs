odsgen_macros::include_ops!("rust_syntax.td");

fn main() {}
