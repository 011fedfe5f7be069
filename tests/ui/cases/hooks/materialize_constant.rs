odsgen_macros::include_ops!("materialize_constant.td");

fn main() {}
