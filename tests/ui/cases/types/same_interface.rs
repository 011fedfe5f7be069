odsgen_macros::include_ops!("same_interface.td");

fn main() {}
