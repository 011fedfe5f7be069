odsgen_macros::include_ops!("attribute_as_result.td");

fn main() {}
