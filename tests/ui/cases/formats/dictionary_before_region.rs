odsgen_macros::include_ops!("dictionary_before_region.td");

fn main() {}
