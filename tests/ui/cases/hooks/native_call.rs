odsgen_macros::include_ops!("native_call.td");

fn main() {}
