odsgen_macros::include_ops!("misspelt_method.td");

fn main() {}
