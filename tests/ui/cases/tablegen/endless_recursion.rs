odsgen_macros::include_ops!("endless_recursion.td");

fn main() {}
