odsgen_macros::include_ops!("no_builder.td");

fn main() {}
