odsgen_macros::include_ops!("custom_directive.td");

fn main() {}
