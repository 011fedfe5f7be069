odsgen_macros::include_ops!("dependency.td");

fn main() {}
