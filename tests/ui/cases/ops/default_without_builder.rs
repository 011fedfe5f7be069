odsgen_macros::include_ops!("default_without_builder.td");

fn main() {}
