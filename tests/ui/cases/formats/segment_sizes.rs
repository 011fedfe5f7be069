odsgen_macros::include_ops!("segment_sizes.td");

fn main() {}
