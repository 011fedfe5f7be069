odsgen_macros::include_ops!("needless_segments.td");

fn main() {}
