odsgen_macros::include_ops!("constraint_as_parameter.td");

fn main() {}
