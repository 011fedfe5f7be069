odsgen_macros::include_ops!("canonicalize.td");

fn main() {}
