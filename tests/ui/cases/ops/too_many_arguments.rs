odsgen_macros::include_ops!("too_many_arguments.td");

fn main() {}
