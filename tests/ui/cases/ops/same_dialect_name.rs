odsgen_macros::include_ops!("same_dialect_name.td");

fn main() {}
