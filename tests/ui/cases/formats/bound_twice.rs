odsgen_macros::include_ops!("bound_twice.td");

fn main() {}
