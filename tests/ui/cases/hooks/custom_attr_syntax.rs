odsgen_macros::include_ops!("custom_attr_syntax.td");

fn main() {}
