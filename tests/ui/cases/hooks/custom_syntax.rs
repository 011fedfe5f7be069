odsgen_macros::include_ops!("custom_syntax.td");

fn main() {}
