odsgen_macros::include_ops!("nested_sizes.td");

fn main() {}
