odsgen_macros::include_ops!("missing_type.td");

fn main() {}
