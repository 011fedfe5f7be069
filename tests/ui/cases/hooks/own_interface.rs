odsgen_macros::include_ops!("own_interface.td");

fn main() {}
