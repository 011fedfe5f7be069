odsgen_macros::include_ops!("region_kinds.td");

fn main() {}
