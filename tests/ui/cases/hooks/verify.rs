odsgen_macros::include_ops!("verify.td");

fn main() {}
