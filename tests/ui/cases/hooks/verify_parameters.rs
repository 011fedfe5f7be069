odsgen_macros::include_ops!("verify_parameters.td");

fn main() {}
