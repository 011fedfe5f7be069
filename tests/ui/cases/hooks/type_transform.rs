odsgen_macros::include_ops!("type_transform.td");

fn main() {}
