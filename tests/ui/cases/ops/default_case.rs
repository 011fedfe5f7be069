odsgen_macros::include_ops!("default_case.td");

fn main() {}
