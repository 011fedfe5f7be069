odsgen_macros::include_ops!("fault_in_a_class.td");

fn main() {}
