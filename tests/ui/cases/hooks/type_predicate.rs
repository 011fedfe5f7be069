odsgen_macros::include_ops!("type_predicate.td");

fn main() {}
