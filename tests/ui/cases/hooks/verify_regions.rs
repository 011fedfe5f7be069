odsgen_macros::include_ops!("verify_regions.td");

fn main() {}
