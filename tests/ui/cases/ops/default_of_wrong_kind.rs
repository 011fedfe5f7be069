odsgen_macros::include_ops!("default_of_wrong_kind.td");

fn main() {}
