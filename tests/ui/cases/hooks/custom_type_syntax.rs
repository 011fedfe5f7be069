odsgen_macros::include_ops!("custom_type_syntax.td");

fn main() {}
