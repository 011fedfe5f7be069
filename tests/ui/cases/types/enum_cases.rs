odsgen_macros::include_ops!("enum_cases.td");

fn main() {}
