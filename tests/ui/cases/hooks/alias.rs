odsgen_macros::include_ops!("alias.td");

fn main() {}
