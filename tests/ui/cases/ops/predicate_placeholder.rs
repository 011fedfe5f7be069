odsgen_macros::include_ops!("predicate_placeholder.td");

fn main() {}
