odsgen_macros::include_ops!("builder_parameters.td");

fn main() {}
