odsgen_macros::include_ops!("no_syntax.td");

fn main() {}
