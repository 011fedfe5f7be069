odsgen_macros::include_ops!("parameter_directive.td");

fn main() {}
