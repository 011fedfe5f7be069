odsgen_macros::include_ops!("op_predicate.td");

fn main() {}
