odsgen_macros::include_ops!("unknown_field.td");

fn main() {}
