odsgen_macros::include_ops!("attr_predicate.td");

fn main() {}
