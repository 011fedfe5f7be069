odsgen_macros::include_ops!("same_name.td");

fn main() {}
