odsgen_macros::include_ops!("interface_method_type.td");

fn main() {}
