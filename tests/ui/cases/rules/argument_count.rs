odsgen_macros::include_ops!("argument_count.td");

fn main() {}
