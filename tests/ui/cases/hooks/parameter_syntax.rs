odsgen_macros::include_ops!("parameter_syntax.td");

fn main() {}
