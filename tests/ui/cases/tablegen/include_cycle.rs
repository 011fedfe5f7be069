odsgen_macros::include_ops!("include_cycle.td");

fn main() {}
