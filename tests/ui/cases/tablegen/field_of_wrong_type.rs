odsgen_macros::include_ops!("field_of_wrong_type.td");

fn main() {}
