odsgen_macros::include_ops!("two_variadics.td");

fn main() {}
