odsgen_macros::include_ops!("name_values.td");

fn main() {}
