odsgen_macros::include_ops!("parameter_left_out.td");

fn main() {}
