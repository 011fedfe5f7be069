odsgen_macros::include_ops!("fold.td");

fn main() {}
