odsgen_macros::include_ops!("unnamed_attribute.td");

fn main() {}
