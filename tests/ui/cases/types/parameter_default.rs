odsgen_macros::include_ops!("parameter_default.td");

fn main() {}
