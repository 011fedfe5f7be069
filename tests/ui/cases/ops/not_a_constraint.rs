odsgen_macros::include_ops!("not_a_constraint.td");

fn main() {}
