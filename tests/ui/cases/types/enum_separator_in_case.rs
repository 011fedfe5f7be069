odsgen_macros::include_ops!("enum_separator_in_case.td");

fn main() {}
