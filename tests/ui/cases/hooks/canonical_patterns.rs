odsgen_macros::include_ops!("canonical_patterns.td");

fn main() {}
