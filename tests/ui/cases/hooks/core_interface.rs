odsgen_macros::include_ops!("core_interface.td");

fn main() {}
