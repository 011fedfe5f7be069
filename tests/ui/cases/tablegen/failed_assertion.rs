odsgen_macros::include_ops!("failed_assertion.td");

fn main() {}
