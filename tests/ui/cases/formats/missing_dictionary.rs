odsgen_macros::include_ops!("missing_dictionary.td");

fn main() {}
