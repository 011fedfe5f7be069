odsgen_macros::include_ops!("unknown_class.td");

fn main() {}
