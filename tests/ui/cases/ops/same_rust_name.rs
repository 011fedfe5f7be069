odsgen_macros::include_ops!("same_rust_name.td");

fn main() {}
