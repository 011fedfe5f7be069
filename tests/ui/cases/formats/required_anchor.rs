odsgen_macros::include_ops!("required_anchor.td");

fn main() {}
