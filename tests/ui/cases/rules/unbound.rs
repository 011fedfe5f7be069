odsgen_macros::include_ops!("unbound.td");

fn main() {}
